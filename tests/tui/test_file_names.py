"""How a call names its campaign, and hints at the next call."""

from tests.support.calls import turnkeeper


def test_a_campaign_is_found_without_its_ending(path):
    assert "Turn 0" in turnkeeper("show", path.with_suffix("")).stdout


def test_a_hint_keeps_a_language_that_was_asked_for(tmp_path):
    assert turnkeeper("new", tmp_path / "faro.toml", "--lang", "es").stdout.endswith("faro.toml --lang es\n")
    assert turnkeeper("new", tmp_path / "inn.toml").stdout.endswith("inn.toml\n")
