"""The porting report in a real browser."""

import os
import re
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from hipify.facts import Use
from hipify.report.porting import ScannedFile, summarise
from hipify.report.porting_html import as_html
from hipify.settings import Settings
from tests.conftest import missing
from tests.report.commands import PORTABLE, UNSUPPORTED_CALL, write

MARKUP = "</script><!--<script>document.title='taken'</script><img src=x onerror=\"document.title='taken'\">"
FAR_DOWN = "".join(f"cudaStream_t s{n};\n" for n in range(1500))
PROJECT = {
    "main.cu": PORTABLE,
    "math/blas.cpp": "#include <cublas_v2.h>\ncublasHandle_t handle;\n",
    "graph.cu": FAR_DOWN + UNSUPPORTED_CALL,
}


@pytest.fixture(scope="module")
def browser(need):
    options = webdriver.ChromeOptions()
    names = ("chromium", "chromium-browser", "google-chrome")
    options.binary_location = next(filter(None, map(shutil.which, names)), None) or missing(
        "no Chromium on PATH"
    )
    offline = ("disable-background-networking", "disable-component-update", "disable-sync", "disable-quic")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in (
        "headless",
        "disable-gpu",
        "no-first-run",
        "window-size=1400,1000",
        *offline,
        *["no-sandbox"] * is_root,
    ):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(need("chromedriver"))) as driver:
        yield driver


@pytest.fixture
def show(hipify, browser):
    def scan_and_open(files, folder="src"):
        write(folder, files)
        assert hipify("scan", folder, "--html", "report.html").status == 0
        browser.get(Path("report.html").resolve().as_uri())

    yield scan_and_open
    assert browser.get_log("browser") == []


def texts(browser, selector):
    return browser.execute_script(
        "return [...document.querySelectorAll(arguments[0])].map(found => found.textContent)", selector
    )


def listed(browser):
    return browser.execute_script(
        "return [...document.querySelectorAll('#files .path')].map(f => f.firstChild.data)"
    )


def click_and_wait(browser, selector, heading):
    browser.find_element(By.CSS_SELECTOR, selector).click()
    WebDriverWait(browser, 30).until(lambda _: texts(browser, "#heading h3") == [heading])


def test_the_summary_and_the_chart(show, browser):
    show(PROJECT)
    assert texts(browser, ".figure") == ["99.9%", "2", "1", "6.4"]
    assert texts(browser, ".chart th") == ["Runtime API", "cuBLAS"]
    runtime, blas = (bar.size["width"] for bar in browser.find_elements(By.CSS_SELECTOR, ".bar .automatic"))
    assert 50 < runtime < blas
    assert texts(browser, ".packages code") == ["hipblas-dev", "rocm-hip-runtime-dev"]


def test_the_list_filters(show, browser):
    show(PROJECT)
    assert listed(browser) == ["graph.cu", "main.cu", "blas.cpp"]
    choices = {"errors": ["graph.cu"], "library:cublas": ["blas.cpp"], "clean": ["main.cu", "blas.cpp"]}
    for choice, expected in choices.items():
        Select(browser.find_element(By.ID, "show")).select_by_value(choice)
        assert listed(browser) == expected
    browser.find_element(By.ID, "search").send_keys("MATH/")
    assert (listed(browser), texts(browser, "#count")) == (["blas.cpp"], ["1 of 3 files"])
    click_and_wait(browser, "[data-code=unsupported-name]", "graph.cu")
    assert listed(browser) == ["graph.cu"]


def test_a_diff_is_side_by_side_with_the_changed_words_marked(show, browser):
    show(PROJECT)
    click_and_wait(browser, "#file-1", "main.cu")
    assert texts(browser, "#rows tr:nth-child(4) td") == [
        "4",
        "  cudaMalloc(&p, 4);",
        "4",
        "  hipMalloc(&p, 4);",
    ]
    assert texts(browser, "#rows tr:nth-child(4) mark") == ["cudaMalloc", "hipMalloc"]


def test_a_cause_leads_to_its_diagnostic_under_its_line(show, browser):
    show(PROJECT)
    click_and_wait(browser, "#file-1", "main.cu")
    click_and_wait(browser, ".cause li a", "graph.cu")
    assert texts(browser, ".target td")[:2] == ["1501", UNSUPPORTED_CALL.strip()]
    assert "cudaGraphSetConditional has no counterpart" in texts(browser, ".target + .diagnostic")[0]
    pane, line = (
        browser.execute_script(f"return document.querySelector('{each}').getBoundingClientRect()")
        for each in ("#pane", ".target")
    )
    assert pane["top"] < line["top"] < pane["bottom"]


def test_source_text_stays_text(show, browser):
    name, line = "<img src=x onerror=alert(1)>\"'$style.cu", f"cudaError_t e; // {MARKUP} \u2028 é"
    files = {name: f"{line}\n{UNSUPPORTED_CALL}", "latin.cu": b"cudaError_t e; // caf\xe9\n"}
    show(files, "<b>$name")
    assert browser.title == "Porting <b>$name to HIP"
    assert texts(browser, "#heading h3") == [name]
    assert texts(browser, ".cause li a") == [f"{name}:2"]
    assert line in texts(browser, "#rows td")
    assert texts(browser, "img, h1 b") == []
    click_and_wait(browser, "#file-1", "latin.cu")
    assert "cudaError_t e; // caf\ufffd" in texts(browser, "#rows td")


def test_the_page_loads_nothing_else(show, browser):
    show(PROJECT)
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
    assert not re.search(r"https?:|src=|url\(|@import", Path("report.html").read_text(encoding="utf-8"))


def test_a_large_tree_is_drawn_a_page_at_a_time(browser, tmp_path):
    uses = (Use("cudaFree", "hipFree", "runtime", 1),)
    files = [ScannedFile(f"k{n:04}.cu", None, "translated", "source", uses) for n in range(5000)]
    page = as_html(summarise(files, [], Settings()), "big", lambda file: ([file.source], ["hipFree(p);"]))
    (tmp_path / "big.html").write_bytes(page)
    browser.get((tmp_path / "big.html").as_uri())
    assert (len(listed(browser)), texts(browser, "#count")) == (200, ["5,000 of 5,000 files"])
    browser.find_element(By.ID, "more-files").click()
    assert len(listed(browser)) == 400
    browser.find_element(By.ID, "search").send_keys("k4999")
    click_and_wait(browser, "#files a", "k4999.cu")
    assert texts(browser, "#rows .old") == ["k4999.cu"]
