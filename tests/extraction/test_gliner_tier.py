"""The real library on a tiny model that learns one sentence here. No published weights are run."""

import pytest

from neo4j_er.errors import ExtractionError
from neo4j_er.extraction import GlinerExtractor, Wanted
from neo4j_er.extraction.chunking import CHUNK_SIZE

pytestmark = pytest.mark.extras
WORDS = ["Maria", "Okoro", "takes", "Zentavir", "."]
LABELS = ["person", "prescription drug"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    import torch
    from gliner import GLiNER
    from transformers import BertConfig, BertTokenizer

    encoder, folder = tmp_path_factory.mktemp("encoder"), tmp_path_factory.mktemp("gliner")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *" ".join(LABELS).split()]
    vocabulary = {word: number for number, word in enumerate(words)}
    BertTokenizer(vocab=vocabulary, do_lower_case=False).save_pretrained(encoder)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertConfig(vocab_size=len(words), **sizes).save_pretrained(encoder)
    torch.manual_seed(0)
    settings = {"model_name": str(encoder), "hidden_size": 32, "max_width": 3, "dropout": 0.0}
    model = GLiNER.from_config(settings, backbone_from_pretrained=False)
    example = {"tokenized_text": WORDS, "ner": [[0, 1, LABELS[0]], [3, 3, LABELS[1]]]}
    batch = model._create_data_collator()([example], entity_types=[LABELS])
    optimizer = torch.optim.Adam(model.parameters(), lr=0.003)
    for _ in range(150):
        optimizer.zero_grad()
        model.model(**batch).loss.backward()
        optimizer.step()
    model.save_pretrained(folder)
    return str(folder)


def test_spans_become_mentions_of_the_wanted_types(folder):
    wanted = Wanted(("Person", "PrescriptionDrug"), ("TAKES",))
    found = GlinerExtractor(folder).extract("Maria\nOkoro takes Zentavir.", wanted)
    assert [(m.name, m.type) for m in found.mentions] == [
        ("Maria Okoro", "Person"),
        ("Zentavir", "PrescriptionDrug"),
    ]
    assert all(m.confidence > 0.7 and m.context == "Maria Okoro takes Zentavir." for m in found.mentions)
    assert found.unable == Wanted((), ("TAKES",))


def test_words_past_the_models_limit_are_read(folder):
    text = "1, " * 250 + "\n\n" + "2; " * 130 + "\n\nMaria Okoro takes Zentavir."
    assert len(text) <= CHUNK_SIZE
    found = GlinerExtractor(folder, threshold=0).extract(text, Wanted(("Person", "PrescriptionDrug")))
    assert any("Zentavir" in mention.name for mention in found.mentions)


def test_a_folder_without_a_model_is_an_error(tmp_path):
    with pytest.raises(ExtractionError, match="GLiNER cannot load"):
        GlinerExtractor(str(tmp_path))
