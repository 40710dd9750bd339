import json

import pytest

from neo4j_er.errors import ExtractionError
from neo4j_er.extraction import LLMExtractor, Wanted, extract

pytestmark = pytest.mark.extras
TEXT = "Maria Okoro works at Brelix. She lives in Lisbon."
WANTED = Wanted(("Person", "Organization", "Location"))


def completion(content):
    return 200, {"choices": [{"index": 0, "message": {"role": "assistant", "content": content}}]}


@pytest.fixture(scope="module")
def small_model():
    """A real model that, like any serious server, is held to the request's schema as it writes."""
    import llguidance
    import llguidance.hf
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    name = "HuggingFaceTB/SmolLM2-135M-Instruct"
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModelForCausalLM.from_pretrained(name).float()
    vocabulary = llguidance.hf.from_tokenizer(tokenizer)

    def answer(request, headers):
        schema = request["response_format"]["json_schema"]["schema"]
        style = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}
        matcher = llguidance.LLMatcher(
            vocabulary, llguidance.LLMatcher.grammar_from_json_schema(schema, style)
        )
        prompt = tokenizer.apply_chat_template(
            request["messages"], add_generation_prompt=True, tokenize=False
        )
        inputs = tokenizer(prompt, return_tensors="pt")
        start = inputs.input_ids.shape[1]

        def constrained(tokens, scores):
            matcher.consume_tokens(tokens[0, start:][-1:].tolist())
            allowed = torch.frombuffer(bytearray(matcher.compute_logit_bias()), dtype=torch.uint8) > 0
            return scores.masked_fill(~allowed, -torch.inf)

        tokens = model.generate(**inputs, logits_processor=[constrained], max_new_tokens=600, do_sample=False)
        return completion(tokenizer.decode(tokens[0, start:], skip_special_tokens=True))

    return answer


def test_a_real_model_gives_a_document(serve, small_model):
    [document] = extract(TEXT, "note", LLMExtractor(serve(small_model), "small"))
    assert "Maria Okoro" in {mention.name for mention in document.mentions}
    assert all(mention.name in TEXT and mention.name in mention.context for mention in document.mentions)


def test_what_is_not_in_the_text_is_left_out(serve):
    names = ["maria okoro", "Brelix", "Norvane", "Lis", ""]
    answer = {
        "mentions": [{"name": name, "type": "Person", "description": ""} for name in names],
        "relations": [{"subject": "Maria Okoro", "predicate": "works at", "object": name} for name in names],
    }
    url = serve(lambda *_: completion(f"```json\n{json.dumps(answer)}\n```"))
    found = LLMExtractor(url, "any").extract(TEXT, WANTED)
    assert [(m.name, m.description) for m in found.mentions] == [("Maria Okoro", None), ("Brelix", None)]
    assert [(r.subject, r.object) for r in found.relations] == [("Maria Okoro", "Brelix")]


def test_the_ontology_is_sent_and_the_key_for_openai_is_not(serve, monkeypatch):
    requests = []

    def answer(request, headers):
        requests.append((request, headers["Authorization"]))
        return completion('{"mentions": []}')

    monkeypatch.setenv("OPENAI_API_KEY", "for-another-service")
    LLMExtractor(serve(answer), "any").extract(TEXT, Wanted(("Drug",), ("TREATS",)))
    monkeypatch.setenv("NEO4J_ER_LLM_API_KEY", "for-this-one")
    LLMExtractor(serve(answer), "any").extract(TEXT, WANTED)
    assert [key for _, key in requests] == ["Bearer none", "Bearer for-this-one"]
    fields = requests[0][0]["response_format"]["json_schema"]["schema"]["properties"]
    assert fields["mentions"]["items"]["properties"]["type"]["enum"] == ["Drug"]
    assert fields["relations"]["items"]["properties"]["predicate"]["enum"] == ["TREATS"]


@pytest.mark.parametrize("authorization", ["Authorization", "authorization"])
def test_nothing_that_the_environment_holds_for_openai_is_sent(serve, monkeypatch, authorization):
    sent = []
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Gateway-Key: private\n{authorization}: Bearer private")
    url = serve(lambda _, headers: sent.append(str(headers)) or completion('{"mentions": []}'))
    LLMExtractor(url, "any", api_key="ours").extract(TEXT, WANTED)
    assert "private" not in sent[0] and "Bearer ours" in sent[0]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (completion("I cannot help with that."), "not the JSON asked for"),
        (completion('{"mentions": [{"name": "Maria"}, {"na'), "not the JSON asked for"),
        (completion('{"mentions": [{"name": 7}]}'), "not the JSON asked for"),
        (completion(None), "not the JSON asked for"),
        ((200, {"status": "ok"}), "gave no chat completion"),
        ((401, {"error": {"message": "bad key"}}), "bad key"),
    ],
)
def test_a_bad_answer_is_an_error_that_names_the_source(serve, reply, message):
    with pytest.raises(ExtractionError, match=f"source 'note'.*{message}"):
        list(extract(TEXT, "note", LLMExtractor(serve(lambda *_: reply), "any")))


def test_a_url_is_required():
    with pytest.raises(ExtractionError, match="must start with http"):
        LLMExtractor("", "any")
