"""The page in a real Chromium, which must be on the PATH."""

import shutil

import pytest

from tests.building import NO_VECTORS, document, firm
from tests.reviewing import await_names, queue

pytestmark = pytest.mark.extras

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium")
    assert path, "These tests need `chromium` on the PATH. On Debian: apt-get install chromium"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser, url):
    """Fails the test on a script error, a breach of the policy, an alert or a request to elsewhere."""
    opened, faults = browser.new_page(), []
    opened.on("pageerror", faults.append)
    opened.on("dialog", faults.append)
    opened.on("console", lambda line: "status of 40" in line.text or faults.append(line.text))
    opened.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
    yield opened
    opened.close()
    assert faults == []


def see(page, words):
    page.get_by_text(words).first.wait_for()


def names(page):
    page.locator(".heads").wait_for()
    return set(page.locator(".heads h1 a").all_inner_texts())


def test_the_keyboard_flow(page, url, er):
    first, second, third = er.pending()
    page.goto(url)
    assert names(page) == {first.left.name, first.right.name}
    page.keyboard.press("k")
    assert names(page) == {second.left.name, second.right.name}
    page.keyboard.press("s")
    assert names(page) == {third.left.name, third.right.name}
    page.keyboard.press("d")
    see(page, "You skipped 1 pair")
    assert [(v.same, v.actor) for v in er.verdicts()] == [(False, "ana"), (True, "ana")]
    assert er.show(second.left.id).id == er.show(second.right.id).id

    for pair in (third, second, first):
        page.keyboard.press("u")
        assert names(page) == {pair.left.name, pair.right.name}
    see(page, f"Took back your answer on {second.left.name}")
    assert er.verdicts() == [] and len(queue(er)) == 3 and er.check()

    page.keyboard.type("ddd")
    see(page, "Nothing waits for review")
    assert len(er.verdicts()) == 3


def test_keys_do_not_wait_for_the_server_and_a_held_key_answers_once(page, url, er):
    second, held = er.pending()[1], []
    page.route("**/api/answer", lambda route: held.append(route))
    page.goto(url)
    names(page)
    with page.expect_request("**/api/answer"):
        for _ in range(3):
            page.keyboard.down("s")
    assert names(page) == {second.left.name, second.right.name} and er.verdicts() == []
    page.keyboard.press("u")
    held[0].continue_()
    see(page, "Took back your answer")
    assert er.verdicts() == [] and len(queue(er)) == 3


def test_the_second_reviewer_is_told(page, url, er):
    first = er.pending()[0]
    page.goto(url)
    names(page)
    er.reject(first.left.id, first.right.id, actor="ben")
    page.keyboard.press("s")
    see(page, "was not saved. This pair was answered already: 'ben' said that they are different")
    assert [verdict.actor for verdict in er.verdicts()] == ["ben"]


def test_filters_and_what_a_pair_shows(page, url, ids):
    page.goto(url)
    page.get_by_label("Order").select_option("edges")
    see(page, "2 edges affected")
    see(page, "0 shared")
    assert set(page.locator(".node").all_inner_texts()) == {"Tolvane", "Quillex"}
    *steps, total = (float(w.replace("−", "-")) for w in page.locator(".weight").all_inner_texts())
    assert steps and sum(steps) == pytest.approx(total, abs=0.05)
    page.get_by_label("Type").select_option("Organization")
    see(page, "Zorbahc")
    page.goto(f"{url}#queue?about={ids['j']}")
    page.locator(".agrees", has_text="Leeds").wait_for()
    assert [link.get_attribute("href") for link in page.locator(".snippet a").all()] == [
        "https://wiki.example/joanna"
    ]


def test_the_waterfall_folds_small_pieces(page, url, er):
    evidence = str([[f"piece_{n}", 1, n / 10] for n in range(12)]).replace("'", '"')
    er.cypher("MATCH ()-[s:SAME_AS {er_tenant: $tenant}]->() SET s.er_evidence = $given", given=evidence)
    page.goto(url)
    page.get_by_text("5 smaller pieces").click()
    *steps, total = page.locator(".weight").all_inner_texts()
    assert (len(steps), total) == (12, "+6.60")


def test_search_then_split_by_ticking_and_by_undoing(page, url, er, ids):
    for undo_the_merge in (False, True):
        er.merge(ids["m"], ids["margaret"])
        await_names(er)
        page.goto(url)
        page.keyboard.press("/")
        page.get_by_label("Search").fill("kafo")
        page.keyboard.press("Enter")
        if undo_the_merge:
            page.get_by_role("button", name="Undo…").click()
        else:
            page.get_by_label("M. Okafor").check()
            page.get_by_role("button", name="Split off…").click()
        see(page, "Where the edges go")
        assert page.locator("dialog .node.b").all_inner_texts() == ["Quillex"]
        assert er.show(ids["m"]).mention_count == 2
        page.get_by_role("button", name="Split", exact=True).click()
        see(page, "Split off 1 mention")
        assert [fact.name for fact in er.show(ids["m"]).facts] == ["Quillex"]


def test_the_overview_undoes_a_run(page, url, er):
    entities = er.stats().entities
    assert er.for_tenant(er.tenant, NO_VECTORS).dream(all=True).merged
    page.goto(f"{url}#overview")
    page.locator(".card", has_text="Recent runs").get_by_role("button").click()
    page.get_by_role("button", name="Undo the run").click()
    page.locator(".undone").wait_for()
    assert er.stats().entities == entities


def test_stored_text_stays_text_and_fits_a_phone(page, url, er, ids):
    name = f"{MARKUP} {'Donaudampfschiff' * 9} 北京 شركة"
    odd = firm(name, description=MARKUP, context=MARKUP, properties={"note": MARKUP * 9})
    entity = er.ingest([document(MARKUP, odd)]).entities[MARKUP, "m0"]
    er.merge(ids["k"], entity)
    er.cypher(
        "MATCH (a:Entity {er_id: $a}), (b:Entity {er_id: $b}) "
        "CREATE (a)-[:SAME_AS {er_tenant: $tenant, status: 'pending', confidence: 0.5}]->(b)",
        a=er.rename(entity, name).id,
        b=ids["m"],
    )
    await_names(er)
    page.set_viewport_size({"width": 360, "height": 700})
    for view in (f"queue?about={entity}", f"entity?id={entity}", "entities?text=dampf", "overview"):
        page.goto(f"{url}#{view}")
        page.locator(f".{view.split('?')[0]}-view").get_by_text(name).first.wait_for()
        assert page.locator("main img").count() == 0
        assert page.locator("html").evaluate("root => root.scrollWidth") <= 360
