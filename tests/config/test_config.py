import json
import pickle
import re
import tomllib

import pytest
import tomli_w

from neo4j_er.config import Config
from neo4j_er.config.files import preset_names
from neo4j_er.errors import ConfigError

CHANGES = [
    {},
    {"matching": {"join": 0.97}},
    {"embedder": {"backend": "none"}, "structure": {"types": []}},
    {"types": {"synonyms": {"Person": ["chap"], "Wand": ["stick"]}, "groups": {"Spell": []}}},
    {"predicates": {"synonyms": {"TREATS": ["治愈"]}, "inverses": {"TREATS": "treated by"}}},
    {"ontology": {"types": ["Person"], "predicates": {"KNOWS": [["Person", "Person"]]}}},
]


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "er.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_the_default_text_loads_back_equal(file):
    assert Config.load(file(Config.default_text())) == Config()
    assert Config.load(file("")) == Config()


def test_the_examples_in_the_default_text_are_valid(file):
    examples = re.sub(r"(?m)^# ([A-Z]\w* = )", r"\1", Config.default_text())
    assert Config.load(file(examples)).ontology.keywords


def test_a_file_from_windows(file):
    assert Config.load(file(b"\xef\xbb\xbf[matching]\r\njoin = 0.97\r\n")) == Config(matching={"join": 0.97})


@pytest.mark.parametrize("given", CHANGES)
def test_overrides_are_what_was_given(given):
    config = Config(**given)
    assert config.overrides() == given
    assert Config(**json.loads(json.dumps(config.overrides()))) == config
    assert Config(**tomllib.loads(tomli_w.dumps(config.overrides()))) == config
    assert pickle.loads(pickle.dumps(config)) == config


def test_a_section_of_another_config_can_be_given():
    other = Config(**CHANGES[3])
    assert Config(types=other.types) == other


def test_tables_are_extended_and_plain_lists_replaced():
    config = Config(types={"synonyms": {"Person": ["chap"]}}, structure={"types": ["Canto"]})
    assert config.types.canonical("chap") == config.types.canonical("PER") == "Person"
    assert config.structure.types == ("Canto",)
    assert Config().types.canonical("chap") != "Person"


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_lies_under_what_is_given(name, file):
    preset = Config.preset(name)
    assert preset != Config()
    assert Config(**preset.overrides()) == preset
    changed = Config.load(file(f'preset = "{name}"\n[matching]\njoin = 1.0'))
    assert changed == Config.preset(name, matching={"join": 1.0})
    assert (changed.matching.join, changed.matching.scorer) == (1.0, preset.matching.scorer)


@pytest.mark.parametrize(
    ("given", "keys"),
    [
        ({"matching": {"join": 0.97, "review": 0.1}}, []),
        ({"matching": {"embed": "name"}}, ["matching.embed"]),
        ({"embedder": {"model": "other"}, "junk": {"enabled": False}}, ["embedder.model", "junk.enabled"]),
        ({"predicates": {"synonyms": {"TREATS": ["cures"]}}}, ["predicates.synonyms.TREATS"]),
    ],
)
def test_differences_are_those_that_shape_data(given, keys):
    assert Config(**given).differences(Config()) == Config().differences(Config(**given)) == keys


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[matching]\njoinn = 0.9", "matching.joinn: is not a setting; did you mean `join`?"),
        ("[matchng]", "did you mean `matching`?"),
        ("join = 0.9", "did you mean `matching.join`?"),
        ('[matching]\npreset = "exact"', "before the first table"),
        (
            '[embedder]\napi_key = "sk-secret"',
            "embedder.api_key: is not a setting; choose from backend, model",
        ),
        ('preset = "nonesuch"', "preset: 'nonesuch' is not a preset"),
        ("preset = [1]", "is not a preset"),
        ("matching = 3", "matching: should be a table"),
        ('[matching]\njoin = "high"', "matching.join: should be a valid number"),
        ("[matching]\njoin = nan", "matching.join"),
        ('[junk]\nnames = "it"', "junk.names: should be a list"),
        ("[structure]\npatterns = ['(']", "structure.patterns[0]: is not a regular expression"),
        ("[ontology.predicates]\nKNOWS = [['Person']]", "ontology.predicates.KNOWS[0]"),
        ("[predicates]\nlimit = -1", "predicates.limit"),
        ("[predicates.synonyms]\nA = ['cures']\nB = ['cured']", "folds to two entries"),
        (
            "[predicates]\nsymmetric = ['likes']\n[predicates.inverses]\nlikes = 'liked by'",
            "LIKES stands twice",
        ),
        ("[matching", "is not valid TOML"),
        ("a = " + "[" * 5000, "is not valid TOML"),
        ("[matching]".encode("utf-16"), "is not UTF-8"),
    ],
)
def test_a_fault_names_the_file_and_the_key(file, content, message):
    path = file(content)
    with pytest.raises(ConfigError) as caught:
        Config.load(path)
    assert str(caught.value).startswith(f"{path}: ")
    assert message in str(caught.value)
    assert "sk-secret" not in str(caught.value)


@pytest.mark.parametrize("name", ["absent.toml", ""])
def test_an_unreadable_file(tmp_path, name):
    with pytest.raises(ConfigError, match="cannot be read"):
        Config.load(tmp_path / name)
