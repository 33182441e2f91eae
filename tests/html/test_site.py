"""Uses the static site in Chromium, and holds what it shows and gives to download against the command.

    test_site.py OPGATE SITE

With OPGATE_SCREENSHOTS naming a folder, each test leaves a picture there.
"""

import functools
import gzip
import http.server
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path

from browser import Browser

MODELS = Path(__file__).resolve().parents[2] / "examples" / "models"
SEGMENTER, SPOTTER = MODELS / "segmenter.tflite", MODELS / "keyword_spotter.tflite"
COMPILED = MODELS / "compiled" / "keyword_spotter_vela.tflite"
CORPUS = os.environ.get("OPGATE_CORPUS")
DESKTOP, PHONE = (1280, 960), (360, 740)


class Server(http.server.SimpleHTTPRequestHandler):
    answered: list[tuple[str, str, int]] = []

    def log_request(self, code="-", size="-"):
        self.answered.append((self.command, self.path, int(code)))


class Site(unittest.TestCase):
    opgate = site = Path()
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(profile.cleanup)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Server, directory=cls.site))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cls.address = f"http://127.0.0.1:{server.server_port}/"
        cls.browser = Browser(Path(profile.name))
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "downloads").mkdir()
        self.browser.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder / "downloads"))
        self.open(DESKTOP)

    def tearDown(self):
        if "OPGATE_SCREENSHOTS" in os.environ:
            self.browser.screenshot(Path(os.environ["OPGATE_SCREENSHOTS"]) / f"site_{self._testMethodName[5:]}.png")
        self.assertTrue(self.browser.value("document.documentElement.scrollWidth <= innerWidth"))
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown") + self.browser.seen("Log.entryAdded"), [])
        for event in self.browser.seen("Network.requestWillBeSent"):
            self.assertTrue(event["request"]["url"].startswith((self.address, "data:", "blob:")), event["request"])
        own = {"/", *(f"/{path.name}" for path in self.site.iterdir())}
        for method, path, code in Server.answered:
            self.assertTrue(method == "GET" and path in own and code < 400, (method, path, code))

    def until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline, self.browser.texts("#status, #problem"))
            time.sleep(0.02)

    def wait(self):
        self.until(lambda: self.browser.value("document.querySelector('#progress').hidden"))

    def open(self, size):
        self.browser.open(self.address, *size)
        self.wait()

    def drop(self, *files):
        self.browser.drop(*files)
        self.wait()

    def click(self, selector):
        self.browser.click(selector)
        self.wait()

    def choose(self, field, value):
        change = "dispatchEvent(new Event('change', {bubbles: true}))"
        self.browser.value(f"ui.{field}.value = {value!r}; ui.{field}.{change}")
        self.wait()

    def text(self, selector):
        return "".join(self.browser.texts(selector))

    def command(self, *words):
        """What the command prints for files of the same names."""
        for file in (word for word in words if isinstance(word, Path)):
            shutil.copy(file, self.folder)
        names = [word.name if isinstance(word, Path) else word for word in words]
        return subprocess.run([self.opgate, *names], cwd=self.folder, capture_output=True, text=True).stdout

    def assert_download(self, name):
        self.browser.click("#download")
        self.until((self.folder / "downloads" / name).exists)
        self.assertTrue((self.folder / "downloads" / name).read_bytes() == (self.folder / name).read_bytes())

    def test_size(self):
        self.assertLess(sum(len(gzip.compress(path.read_bytes())) for path in self.site.iterdir()), 3_000_000)

    def test_check(self):
        self.drop(SEGMENTER)
        self.assertIn("9 of 12 operators", self.text(".summary"))
        self.assertEqual(self.browser.texts(".band"), ["NPU segment 1", "CPU", "NPU segment 2", "CPU"])
        self.choose("vela", "4.2")
        self.choose("target", "ethos-u85-256")
        self.assertIn("on ethos-u85-256 (Vela 4.2)", self.text(".report h1"))
        self.assertNotIn("3.12", self.browser.texts("#vela option"))
        self.choose("target", "tflite-micro")
        self.assertIn("on tflite-micro", self.text(".report h1"))
        self.choose("target", "ethos-u55-128")
        self.choose("sram", "2M")
        self.assertEqual(len(self.browser.texts(".memory svg")), 1)

    def test_fix(self):
        self.drop(SEGMENTER)
        self.click("#fix")
        self.assertEqual(self.text("pre"), self.command("fix", SEGMENTER, "-o", "segmenter_fixed.tflite"))
        self.assert_download("segmenter_fixed.tflite")
        self.click("#adopt")
        self.assertIn("segmenter_fixed.tflite on", self.text(".report h1"))

    def test_compile(self):
        self.drop(SPOTTER)
        self.choose("sram", "1K")
        self.click("#compile")
        self.assertIn("SRAM", self.text("#problem"))
        self.assertTrue(self.browser.value("ui.saved.hidden"))
        self.choose("sram", "")
        self.assertEqual(self.text("pre"), self.command("compile", SPOTTER, "-o", "keyword_spotter_npu.tflite"))
        self.assert_download("keyword_spotter_npu.tflite")

    def test_inspect_and_verify(self):
        self.drop(COMPILED)
        self.assertEqual(self.text("pre"), self.command("inspect", COMPILED))
        self.drop(SPOTTER)
        self.assertEqual(self.text("pre"), self.command("verify", SPOTTER, COMPILED))
        self.drop(MODELS / "compiled" / "strided_net.pte")
        self.assertEqual(self.text("pre"), self.command("inspect", MODELS / "compiled" / "strided_net.pte"))
        self.drop(COMPILED, SPOTTER)
        self.assertEqual(self.text("pre"), self.command("verify", SPOTTER, COMPILED))

    def test_bad_files(self):
        for name, contents, cause in (
            ("empty.tflite", b"", "empty"),
            ("net.keras", b"PK\x03\x04" + bytes(100), "zip"),
            ("cut.tflite", SEGMENTER.read_bytes()[:5000], "damaged"),
        ):
            (self.folder / name).write_bytes(contents)
            self.drop(self.folder / name)
            self.assertRegex(self.text("#problem"), f"(?i)^{name}: .*{cause}")
        self.drop(SEGMENTER, SPOTTER)
        self.assertIn("one model at a time", self.text("#problem"))
        with (self.folder / "huge.tflite").open("wb") as huge:
            huge.truncate(600 << 20)
        self.drop(self.folder / "huge.tflite")
        self.assertIn("512 MiB", self.text("#problem"))

    def test_names_stay_text(self):
        name = "--é <img src=x onerror=broken=1>.tflite"
        self.drop(Path(shutil.copy(SEGMENTER, self.folder / name)))
        self.assertIn(name[1:], self.text(".report h1"))
        self.assertEqual(self.browser.value("[document.images.length, 'broken' in window]"), [0, False])

    def test_keyboard_on_a_phone(self):
        self.open(PHONE)

        def tab_to(name):
            for _ in range(20):
                self.browser.press("Tab")
                if self.browser.value("document.activeElement.id") == name:
                    return
            self.fail(f"{name} cannot be reached")

        tab_to("example")
        self.browser.press("Enter")
        self.until(lambda: self.text(".summary"))
        tab_to("target")
        self.browser.press("ArrowDown")
        self.until(lambda: "ethos-u55-256" in self.text(".report h1"))
        tab_to("fix")
        self.browser.press("Enter")
        self.wait()
        tab_to("download")

    @unittest.skipUnless(CORPUS, "OPGATE_CORPUS does not name the corpus")
    def test_progress_and_cancelling(self):
        model = Path(CORPUS).resolve() / "real" / "mobilenet_v2_pytorch.tflite"
        self.drop(model)
        self.click("#compile")
        self.command("compile", model, "-o", "mobilenet_v2_pytorch_npu.tflite")
        self.assert_download("mobilenet_v2_pytorch_npu.tflite")
        self.browser.click("#adopt")
        self.browser.click("#cancel")
        self.assertEqual(self.text("#status"), "Cancelled.")
        self.browser.click("#verify")
        self.until(lambda: self.browser.value("ui.progress.value > 0"))
        self.wait()
        self.assertEqual(self.text("pre"), self.command("verify", model, "mobilenet_v2_pytorch_npu.tflite"))


if __name__ == "__main__":
    Site.opgate, Site.site = (Path(sys.argv.pop(1)).resolve() for _ in range(2))
    unittest.main()
