"""Each page's main task, in Chromium, in both languages."""

import re

import pytest
from lxml import etree
from playwright.sync_api import expect

from tests.server.web.driving import assert_usable, button, expect_refusal
from tests.support import DOG, MILK

MARKUP = "<img src=x onerror=alert(1)></script>"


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


def test_the_graph_expands_is_saved_and_has_an_address(page):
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

    drawn, nodes = page.locator("#graph svg").text_content(), page.locator("#graph [aria-expanded=true]")
    page.locator("#graph [aria-label=puppy]").click()
    expect(nodes).to_have_count(3)
    page.reload()
    expect(nodes).to_have_count(3)
    page.go_back()
    expect(page.locator("#graph svg")).to_have_text(drawn)
    page.go_back()
    expect(nodes).to_have_count(1)
    page.goto(f"/synset/{DOG}#open=0:8:{DOG},1:8:gone,2:8:%zz,9:1:x,1:8:{DOG}")
    expect(nodes).to_have_count(1)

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

    page.goto("/?q=banks")
    expect(page.locator(".sense").first).to_contain_text(re.compile(f"{lemma}.*my-glossary", re.DOTALL))

    page.goto("/data/glossaries/my-glossary", wait_until="networkidle")
    expect(page.locator("tbody")).to_contain_text(lemma)
    page.select_option("[name=forbidden]", "fa")
    for name, value in {"en": "cat", "fa": "پیشی", "note": MARKUP}.items():
        page.fill(f"[name={name}]", value)
    page.keyboard.press("Enter")
    expect(page.locator("tbody")).to_contain_text(MARKUP)
    expect(page.locator("td", has_text="پیشی")).to_contain_text(page.say("forbidden"))
    assert_usable(page)
    button(page, "Remove").click()
    expect(page.locator("tbody tr")).to_have_count(1)
    page.fill("[name=en]", "cat")
    page.fill("[name=fa]", "گربه")
    page.keyboard.press("Enter")
    expect(page.locator("td", has_text="گربه")).to_have_text("گربه")


@pytest.mark.parametrize("page", ["fa"], indirect=True)
def test_words_of_the_other_script_keep_their_order(page):
    def edges(text):
        page.goto(f"/translate?text={text}")
        expect(page.locator("#words .word")).to_have_count(4)
        return [word.bounding_box()["x"] for word in page.locator("#words .word").all()]

    first, second, third, last = edges("😀 سگ Zorb Blat را و شیر را&source=fa")
    assert first > third > second > last
    first, second, third, last = edges("the dog زورب بلات and the milk&source=en")
    assert first < third < second < last


def test_tag_links_two_texts_and_stores_a_correction(page, site):
    page.goto("/tag", wait_until="networkidle")
    page.fill("[name=text]", "سلام 😀.\nسگ شیر خورد.")
    page.fill("[name=source]", f"Hello.\nThe dog drank milk. {MARKUP}")
    button(page, "Find the senses").click()
    page.locator("#words .word").first.focus()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#source-words .partner")).to_have_text("milk")
    expect(page.locator("#source-words")).to_contain_text(MARKUP)
    expect(page.locator("#panel .across").first).to_contain_text("milk")
    expect(
        page.locator(f".reasons [lang={page.evaluate('document.documentElement.lang')}]").first
    ).to_contain_text(re.compile("Linked to|پیوند دارد"))
    page.locator("#source-words .word", has_text="dog").hover()
    expect(page.locator("#words .partner")).to_have_text("سگ")
    page.locator("#words .word", has_text="شیر").hover()
    expect(page.locator("#source-words .partner")).to_have_text("milk")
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
        if kind == "corpus":
            page.fill("[name=license]", MARKUP)
        page.set_input_files(
            "[name=file]", {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
        )
        page.click("#upload button")
        expect(page.locator("#holdings h3", has_text=name.partition(".")[0]).first).to_be_visible()

    page.goto("/data", wait_until="networkidle")
    upload("source", "terms.csv", f"English,Persian,note\nzorb,زورب,{MARKUP}\n,,stray\n")
    expect(page.locator("#report li")).to_have_text(
        re.compile("line 3: it has no terms|سطر ۳: اصطلاحی ندارد")
    )
    upload("corpus", "memory.tsv", "en\tfa\nThe dog drank the <u>milk.\tسگ شیر را خورد.\n")
    expect(page.locator("#holdings .licence").last).to_contain_text(MARKUP)
    assert_usable(page)
    page.uncheck("[name=lexicons][value=fa]")
    page.check("[name=lexicons][value=terms]")
    page.select_option("[name=format]", "csv")
    with page.expect_download() as saved:
        page.click("#export button")
    assert "زورب" in saved.value.path().read_text("utf-8")

    page.goto("/?q=zorb")
    expect(page.locator(".sense")).to_contain_text(MARKUP)
    page.goto("/translate?text=milk+dog&corpus=memory")
    expect(page.locator("#panel .association .share").first).to_contain_text("MI")
    expect(page.locator("#panel mark").first).to_have_text("شیر")
    page.goto("/?q=dogs")
    expect(page.locator("#in-context mark")).to_have_text(["dog", "سگ"])
    page.click("#in-context .chips a")
    expect(page.locator("[name=equivalent]")).to_have_value("سگ")
    expect(page.locator(".line")).to_contain_text("<u>milk")
    assert_usable(page)
    page.goto("/classifiers?lemma=dog")
    expect(page.locator("#sentence mark")).to_have_text("dog")
    page.keyboard.press("1")
    expect(page.locator("#labels .mark")).to_have_count(1)
    page.goto("/data", wait_until="networkidle")
    page.click("[data-delete='/api/sources/terms']")
    expect(page.locator("#holdings")).not_to_contain_text("terms")


@pytest.mark.parametrize("page", ["en"], indirect=True)
def test_the_api_explorer_works_under_the_policy(page):
    page.goto("/api/docs/")
    page.locator("[data-path='/health']").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"ok"')
