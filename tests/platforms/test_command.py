"""Uses a build of the command for another platform, beside this machine's. Both must print and write the same bytes.

    test_command.py OPGATE OTHER

OTHER is a program, or a script that runs one in its emulator. With OPGATE_CORPUS, the published models are tried too.
"""

import os
import pty
import random
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

MODELS = Path(__file__).resolve().parents[2] / "examples" / "models"
CORPUS = os.environ.get("OPGATE_CORPUS")
CLIP_BYTES = 490  # The keyword spotter's input.


class Command(unittest.TestCase):
    ours = other = ""
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folders = {program: Path(folder.name) / side for side, program in (("a", self.ours), ("b", self.other))}
        for each in self.folders.values():
            shutil.copytree(MODELS, each)
        self.folder = self.folders[self.other]

    def give(self, name, contents):
        for folder in self.folders.values():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(contents)

    def same(self, *words, stdin=b"", status=0):
        """Runs both, each in a folder of its own, and gives what they printed. A status of None is any."""
        results = []
        for program, folder in self.folders.items():
            done = subprocess.run([program, *words], cwd=folder, input=stdin, capture_output=True)
            files = {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
            results.append((done, files))
        (ours, our_files), (other, other_files) = results
        self.assertEqual((other.returncode, other.stderr), (ours.returncode, ours.stderr), words)
        self.assertEqual(other.stdout.decode("latin-1"), ours.stdout.decode("latin-1"), words)
        self.assertEqual(other_files.keys(), our_files.keys(), words)
        self.assertEqual([path for path in our_files if our_files[path] != other_files[path]], [], words)
        if status is not None:
            self.assertEqual(other.returncode, status, other.stderr)
        return other.stdout

    def test_every_command(self):
        for form in ("text", "json", "markdown", "html", "resolver"):
            self.same("check", "segmenter.tflite", "--format", form)
        self.same("check", "segmenter.tflite", "--target", "all")
        self.same("check", "strided_net.tosa", "mixed.nnapi.json", status=None)
        self.same("check", "segmenter.tflite", "--fail-on", "cpu", status=1)
        self.same("rules", "--format", "json")
        self.same("fix", "segmenter.tflite", "--output", "fixed.tflite")
        self.same("lower", "keyword_spotter.tflite", "--output", "program")
        self.same("compile", "segmenter_mended.tflite", "--output", "npu.tflite", "--optimise", "size")
        self.same("inspect", "npu.tflite", "--commands")
        self.same("inspect", "compiled/strided_net.pte")
        self.same("verify", "keyword_spotter.tflite", "compiled/keyword_spotter_vela.tflite")

    def test_paths_with_spaces_and_accents(self):
        model = "mes modèles/réseau № 1 模型.tflite"
        self.give(model, (MODELS / "keyword_spotter.tflite").read_bytes())
        self.assertIn(model.encode(), self.same("check", model))
        for _ in range(2):  # The second time replaces the file.
            self.same("compile", model, "--output", "mes modèles/compilé.tflite")
        self.same("verify", model, "mes modèles/compilé.tflite", "--count", "2")
        self.same("lower", model, "--output", "mes modèles/abaissé")
        self.same("fix", model, "--output", f"./{model}", status=2)
        self.same("check", "déjà parti.tflite", status=2)
        self.same("check", "mes modèles", status=2)

    def test_binary_standard_streams(self):
        model = (MODELS / "keyword_spotter.tflite").read_bytes()
        self.assertIn(b"\x1a", model)  # In text mode, Windows would stop at it.
        self.same("check", "-", stdin=model)
        self.same("fix", "-", "--output", "fixed.tflite", stdin=model)
        clip = random.Random(0).randbytes(CLIP_BYTES)
        self.same("run", "keyword_spotter.tflite", "--input", "-", "--output", "scores.npy", stdin=clip)
        self.give("clips", random.Random(1).randbytes(400 * CLIP_BYTES))
        self.assertEqual(len(self.same("run", "keyword_spotter.tflite", "--batch", "-i", "clips", "-o", "-")), 400 * 12)
        # In text mode, Windows would make two bytes of each line's end.
        self.assertNotIn(b"\r\n", self.same("check", "keyword_spotter.tflite"))

    def test_colour_only_on_a_terminal(self):
        def on_terminal(**variables):
            reader, writer = pty.openpty()
            environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
            words = [self.other, "check", "segmenter.tflite"]
            process = subprocess.Popen(words, cwd=self.folder, stdin=writer, stdout=writer, env=environment)
            os.close(writer)
            shown = b""
            try:
                while block := os.read(reader, 1 << 16):
                    shown += block
            except OSError:  # That is how a terminal ends.
                os.close(reader)
            self.assertEqual(process.wait(), 0)
            self.assertIn(b"CONV_2D", shown)
            return shown

        colour = rb"\[(1;)?3[1-3]m"
        self.assertRegex(on_terminal(), colour)
        self.assertIsNone(re.search(colour, on_terminal(NO_COLOR="1")))
        self.assertNotIn(b"\x1b", self.same("check", "segmenter.tflite"))

    def test_closed_pipe(self):
        process = subprocess.Popen([self.other, "rules"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        process.stdout.read(1)
        process.stdout.close()
        with process.stderr:
            self.assertEqual((process.stderr.read(), process.wait()), (b"", 2))

    @unittest.skipUnless(CORPUS, "OPGATE_CORPUS does not name the corpus")
    def test_published_models(self):
        verified = 0
        for path in sorted(Path(CORPUS, "real").glob("*.tflite")):
            with self.subTest(path.name):
                self.give("net.tflite", path.read_bytes())
                self.same("check", "net.tflite", "--format", "json", status=None)
                self.same("fix", "net.tflite", "--change-ports", "--output", "fixed.tflite", "-f", "json", status=None)
                if self.same("compile", "net.tflite", "--output", "npu.tflite", "-f", "json", status=None):
                    report = self.same("verify", "net.tflite", "npu.tflite", "--count", "1", "-f", "json", status=None)
                    verified += b'"agree"' in report
        self.assertGreater(verified, 0)


if __name__ == "__main__":
    Command.ours, Command.other = (str(Path(sys.argv.pop(1)).resolve()) for _ in range(2))
    unittest.main()
