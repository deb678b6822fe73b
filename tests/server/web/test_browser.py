"""Each page's main task, in Chromium, in both languages."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from lxml import etree
from playwright.sync_api import expect

from tests.support import DOG, MILK

expect.set_options(timeout=20_000)
MARKUP = "<img src=x onerror=alert(1)></script>"


def button(page, label):
    return page.get_by_role("button", name=page.say(label), exact=True).first


def assert_usable(page):
    """No serious finding of axe, and nothing wider than a phone."""
    found = Axe().run(page).response["violations"]
    assert [(x["id"], x["nodes"][0]["html"]) for x in found if x["impact"] in ("serious", "critical")] == []
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.set_viewport_size({"width": 1280, "height": 720})


def expect_refusal(page, status):
    """Chromium logs every reply that is not a success."""
    assert str(status) in page.faults.pop()


def test_search_completes_and_keeps_its_language_and_theme(page):
    page.goto("/", wait_until="networkidle")
    page.keyboard.type("mil")
    expect(page.get_by_role("option").first).to_contain_text("milk")
    assert_usable(page)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".equivalents").first).to_contain_text("شیر")
    page.wait_for_load_state("networkidle")
    assert_usable(page)
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]

    before = page.evaluate("[document.dir, getComputedStyle(document.body).color]")
    page.click("#theme")
    page.click("#language")
    page.click(".equivalents a")
    expect(page.locator(".equivalents").first).to_contain_text("milk")
    after = page.evaluate("[document.dir, getComputedStyle(document.body).color]")
    assert before[0] != after[0] and before[1] != after[1]


def test_the_graph_expands_by_keyboard_and_is_saved(page):
    page.goto(f"/synset/{DOG}")
    page.locator("#graph [tabindex='0']").focus()
    page.keyboard.press("ArrowLeft" if page.evaluate("document.dir") == "ltr" else "ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#graph [aria-expanded=true]")).to_have_count(2)
    assert_usable(page)
    with page.expect_download() as saved:
        button(page, "Save as SVG").click()
    texts = set(etree.parse(saved.value.path()).getroot().itertext())
    assert {"dog", "puppy"} <= texts and texts & {"carnivore", "animal"}

    page.fill("[name=b]", "cat")
    page.keyboard.press("Enter")
    expect(page.locator(".steps")).to_contain_text("carnivore")
    assert_usable(page)


def test_translate_picks_copies_saves_and_goes_back(page):
    page.goto("/translate", wait_until="networkidle")
    page.fill("[name=text]", "😀 the bank and the dog")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#words .word").first).to_contain_text("bank")
    first = page.inner_text("#phrase")
    other = page.locator("#panel [aria-pressed=false]").first
    lemma = other.inner_text()
    other.click()
    expect(page.locator("#words .fixed small")).to_have_text(lemma)
    assert_usable(page)
    button(page, "Copy").click()
    assert lemma in page.evaluate("navigator.clipboard.readText()")

    page.go_back()
    expect(page.locator("#phrase")).to_have_text(first)
    page.go_forward()
    expect(page.locator("#words .fixed small")).to_have_text(lemma)
    page.get_by_role("button", name=page.say("Save {} to the glossary").format(lemma)).first.click()
    expect(page.locator("#panel .option")).to_contain_text(["my-glossary"])

    page.goto("/data/glossaries/my-glossary", wait_until="networkidle")
    expect(page.locator("tbody")).to_contain_text(lemma)
    for name, value in {"en": "cat", "fa": "پیشی", "note": MARKUP}.items():
        page.fill(f"[name={name}]", value)
    page.keyboard.press("Enter")
    expect(page.locator("tbody")).to_contain_text(MARKUP)
    assert_usable(page)
    button(page, "Remove").click()
    expect(page.locator("tbody tr")).to_have_count(1)


def test_tag_links_two_texts_and_stores_a_correction(page, site):
    page.goto("/tag", wait_until="networkidle")
    page.fill("[name=text]", "سلام 😀.\nسگ شیر خورد.")
    page.fill("[name=source]", f"Hello.\nThe dog drank milk. {MARKUP}")
    button(page, "Find the senses").click()
    page.locator("#words .word").first.focus()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#source-words .partner")).to_have_text("milk")
    expect(page.locator("#source-words")).to_contain_text(MARKUP)
    assert_usable(page)
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(button(page, "Stored as an example")).to_be_visible()
    (stored,) = site.get("/api/examples").json["examples"]
    assert stored["text"][stored["start"] : stored["end"]] == "شیر"
    assert stored["label"] == MILK.replace("wn30", "fa")


def test_a_long_text_is_shared_in_the_fragment(page):
    page.goto("/tag", wait_until="networkidle")
    page.fill("[name=text]", "سگ شیر خورد. " * 150)
    button(page, "Find the senses").click()
    expect(page).to_have_url(re.compile("/tag#text="))
    words = page.locator("#words .word").count()
    page.click("#language")
    expect(page).to_have_url(re.compile(r"ui=..#text="))
    expect(page.locator("#words .word")).to_have_count(words)
    assert words >= 300
    page.click("#twin button")
    expect(page.locator("body")).to_contain_text('"tokens"')
    page.faults[:] = [fault for fault in page.faults if "404" not in fault]  # A bare JSON page has no icon.


def test_a_classifier_is_labelled_by_keys_trained_and_tried(page, site):
    page.goto("/classifiers?lemma=dog", wait_until="networkidle")
    pets = [f"The dog barked at the {x}" for x in ("cat", "door", "moon", "postman")]
    snacks = [f"I ate a dog with mustard and {x}" for x in ("onion", "bread", "chips", "cola")]
    page.fill("[name=sentences]", "\n".join([*pets, *snacks]))
    button(page, "Label these").click()
    expect(page.locator("#sentence")).to_have_text(pets[0])
    for key in ["3", "Backspace", *"11115555"]:
        page.keyboard.press(key)
    button(page, "Train").click()
    expect(page.locator("#accuracy")).to_have_text(re.compile("100%|۱۰۰٪"))
    labels = site.get("/api/examples?lemma=dog").json["labels"]
    assert [label["examples"] for label in labels] == [4, 4]
    page.fill("#ask [name=text]", "Two dogs barked")
    page.keyboard.press("Enter")
    expect(page.locator(".outcome").first).to_contain_text("genus Canis")
    assert_usable(page)
    page.goto(f"/synset/{DOG}")
    expect(page.locator("a[href*='classifier=']")).to_have_count(1)
    page.goto("/classifiers")
    assert_usable(page)


def test_sparql_runs_shows_errors_at_their_line_and_downloads(page):
    page.goto("/query", wait_until="networkidle")
    page.click(".menu summary")
    page.click(".menu a")
    expect(page.locator("tbody")).to_contain_text("sloping land")
    with page.expect_download() as saved:
        page.get_by_role("button", name="CSV").click()
    assert "sloping land" in saved.value.path().read_text("utf-8")
    assert_usable(page)

    broken = "SELECT ?x {\n  ?x ?y ?z.\n  ) }"
    page.fill("textarea", broken)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".line.wrong")).to_have_text("  ) }")
    expect(page.locator("textarea")).to_have_value(broken)
    expect_refusal(page, 400)
    page.go_back()
    page.locator("tbody a[href^='/synset/']").first.click()
    expect(page.locator("h1")).to_contain_text("bank")


def test_data_uploads_reports_exports_and_removes(page):
    def upload(kind, name, content):
        page.select_option("[name=kind]", kind)
        page.set_input_files(
            "[name=file]", {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
        )
        page.click("#upload button")
        expect(page.locator("#holdings h3", has_text=name.partition(".")[0]).first).to_be_visible()

    page.goto("/data", wait_until="networkidle")
    upload("source", "terms.csv", f"English,Persian,note\nzorb,زورب,{MARKUP}\n,,stray\n")
    upload("corpus", "memory.tsv", "en\tfa\nThe dog drank the milk.\tسگ شیر را خورد.\n")
    assert_usable(page)
    page.uncheck("[name=lexicons][value=fa]")
    page.check("[name=lexicons][value=terms]")
    page.select_option("[name=format]", "csv")
    with page.expect_download() as saved:
        page.click("#export button")
    assert "زورب" in saved.value.path().read_text("utf-8")

    page.goto("/?q=zorb")
    expect(page.locator(".sense")).to_contain_text(MARKUP)
    page.goto("/translate?text=dog&corpus=memory")
    expect(page.locator("#panel mark").first).to_have_text("سگ")
    page.goto("/data", wait_until="networkidle")
    page.click("[data-delete='/api/sources/terms']")
    expect(page.locator("#holdings")).not_to_contain_text("terms")


def test_a_write_asks_for_the_token_and_keeps_what_was_typed(page):
    page.goto("/tag?text=dog")
    page.fill("[name=source]", "سگ")
    page.context.clear_cookies()
    button(page, "This is the sense").click()
    expect(page.locator("#sign-in [name=token]")).to_be_focused()
    page.keyboard.type("secre\n")
    expect(page.locator("#sign-in .problem")).to_be_visible()
    for _ in range(2):
        expect_refusal(page, 401)
    page.keyboard.type("t\n")
    expect(page.locator(".signed-in")).to_be_visible()
    button(page, "This is the sense").click()
    expect(button(page, "Stored as an example")).to_be_visible()
    expect(page.locator("[name=source]")).to_have_value("سگ")


@pytest.mark.parametrize("page", ["en"], indirect=True)
def test_the_api_explorer_works_under_the_policy(page):
    page.goto("/api/docs/")
    page.locator("[data-path='/health']").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"ok"')
