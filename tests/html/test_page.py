"""Uses the page of `opgate check --format html` in Chromium.

    test_page.py OPGATE

With OPGATE_SCREENSHOTS naming a folder, each test leaves a picture there; docs/images/report.png is desktop.png.
"""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from browser import CHROMIUM, Browser

ROOT = Path(__file__).resolve().parents[2]
SEGMENTER = "examples/models/segmenter.tflite"
DESKTOP, PHONE = (1280, 960), (360, 740)
SKIPPED = 77


def chain(names):
    """An NNAPI model with one operation for each name, which reads the input as well as the last result."""
    operands = [{"name": name, "type": "TENSOR_FLOAT32", "dimensions": [4]} for name in ["input", *names]]
    operations = [{"type": "MAXIMUM", "inputs": [0, i], "outputs": [i + 1]} for i in range(len(names))]
    return {"format": 1, "operands": operands, "operations": operations, "inputs": [0], "outputs": [len(names)]}


class Page(unittest.TestCase):
    opgate = ""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.browser = Browser(cls.folder / "profile")
        cls.addClassCleanup(cls.browser.close)

    def show(self, size, *arguments):
        self.page = self.folder / f"{self._testMethodName}.html"
        self.page.write_bytes(subprocess.check_output([self.opgate, "check", *arguments, "-f", "html"], cwd=ROOT))
        self.browser.open(self.page, *size)

    def show_chain(self, size, names):
        model = self.folder / "chain.json"
        model.write_text(json.dumps(chain(names)))
        self.show(size, model)

    def search(self, text):
        self.browser.value("document.querySelector('input').select()")
        self.browser.call("Input.insertText", text=text)

    def found(self):
        return self.browser.texts("button.row .id")

    def tearDown(self):
        if "OPGATE_SCREENSHOTS" in os.environ:
            self.browser.screenshot(Path(os.environ["OPGATE_SCREENSHOTS"]) / f"{self.page.stem[5:]}.png")
        self.assertTrue(self.browser.value("document.documentElement.scrollWidth <= innerWidth"))
        requests = [event["request"]["url"] for event in self.browser.seen("Network.requestWillBeSent")]
        self.assertEqual(requests, [self.page.as_uri()])
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown") + self.browser.seen("Log.entryAdded"), [])

    def test_desktop(self):
        self.show(DESKTOP, SEGMENTER)
        self.assertIn("9 of 12 operators", self.browser.texts(".summary")[0])
        self.assertEqual(self.browser.texts(".band"), ["NPU segment 1", "CPU", "NPU segment 2", "CPU"])
        self.assertEqual(self.browser.texts("button.warning .id"), ["#3", "#10", "#11"])
        self.browser.click("button.row.warning")
        self.assertIn("the stride is 4x4", self.browser.texts(".detail")[0])

    def test_phone(self):
        self.show(PHONE, SEGMENTER)
        self.browser.click("button.row.warning")
        row, detail = (self.browser.box(selector) for selector in (".chosen", ".detail"))
        self.assertTrue(0 <= row["top"] < row["bottom"] <= detail["top"] < PHONE[1], (row, detail))
        self.browser.click(".detail button")
        self.assertTrue(self.browser.value("document.querySelector('.detail').hidden"))
        self.browser.click("button.row.warning")

    def test_search(self):
        self.show(DESKTOP, SEGMENTER)
        for text, expected in [("Block2 conv", ["#4", "#5"]), ("argmax.depth", ["#11"]), ("#1", ["#1"]), ("zzz", [])]:
            self.search(text)
            self.assertEqual(self.found(), expected)
        self.browser.click(".find")
        self.assertEqual(self.found(), ["#3"])

    def test_comparison(self):
        self.show(PHONE, SEGMENTER, "--target", "ethos-u55,ethos-u85")
        self.assertIn("12 of 12", self.browser.texts("td"))
        self.assertEqual(self.found(), [])
        self.browser.click(".report:last-of-type summary")
        self.assertEqual(self.browser.texts(".band"), ["NPU segment 1"])

    def test_count_agrees_with_the_summary(self):
        model = chain(["used", "unused"])
        model["outputs"] = [1]
        path = self.folder / "unused.json"
        path.write_text(json.dumps(model))
        self.show(DESKTOP, path)
        self.assertIn("of 1 operator ", self.browser.texts(".summary")[0])
        self.assertEqual(self.browser.texts("output"), ["1 operator and 1 unused"])

    def test_names_stay_text(self):
        name = "</script><img src=x onerror='window.broken = true'><!--<script>"
        self.show_chain(PHONE, [name, "x" * 500])
        self.browser.click("button.row")
        self.assertEqual(self.browser.texts(".name")[0], name)
        self.assertIn(name, self.browser.texts(".detail")[0])
        self.assertEqual(self.browser.value("[document.images.length, 'broken' in window]"), [0, False])

    def test_long_model(self):
        self.show_chain(DESKTOP, [f"step{i}" for i in range(5000)])
        self.assertLess(len(self.found()), 2000)
        self.browser.value("document.querySelector('.graph').scrollTop = 1e9")
        self.browser.settle()
        self.assertEqual(self.found()[-1], "#4999")
        self.browser.click(".strip", across=0.5)
        self.assertIn("#2500", self.found())

    @unittest.skipUnless(os.environ.get("OPGATE_CORPUS"), "OPGATE_CORPUS does not name the corpus")
    def test_unrolled_lstm(self):
        self.show(PHONE, Path(os.environ["OPGATE_CORPUS"]).resolve() / "real/kws_lstm_unrolled_dynbatch_int8.tflite")
        self.assertEqual(len(self.found()), 697)
        self.browser.click(".strip", across=0.02)
        self.browser.value("document.querySelector('.viewer').scrollIntoView()")


if __name__ == "__main__":
    if not CHROMIUM:
        print("skipped: Chromium is not installed")
        sys.exit(SKIPPED)
    Page.opgate = str(Path(sys.argv.pop(1)).resolve())
    unittest.main()
