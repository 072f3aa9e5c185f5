import json

import pytest
from helpers import SAMPLE, write

from kgcomp import KgcompError, Progress
from kgcomp.augment.dataset import Entry
from kgcomp.evaluation import judges
from kgcomp.evaluation.augmentation import Labelled, compare, draws, split


def labelled(*rows):
    return Labelled([Entry("", text) for text, _ in rows], [label for _, label in rows])


def test_a_gain_is_reported_only_when_the_paraphrases_teach_something():
    train, test = labelled(*[("good", "+"), ("bad", "-")] * 10), labelled(*[("fine", "+"), ("poor", "-")] * 20)
    verdicts = {}
    for name, words in (("useful", ("fine", "poor")), ("copies", ("good", "bad"))):
        paraphrases = {row: [words[row % 2]] for row in range(20)}
        gain = compare(train, test, draws(20, 20), paraphrases, 1.0, Progress())
        assert gain.low <= gain.gain <= gain.high and gain.plain == gain.duplicated == 0.5
        verdicts[name] = gain.verdict, gain.augmented
    assert verdicts == {"useful": ("helped", 1), "copies": ("no clear effect", 0.5)}


def test_copies_of_a_text_never_fall_on_both_sides():
    train, test = split(labelled(*[(f"text {n % 20}", "a") for n in range(100)]))
    assert not set(train.texts) & set(test.texts) and len(train.texts) + len(test.texts) == 100


def test_augmentation_is_measured_on_the_users_table(demo, parser, tmp_path):
    lines = [f"The {size} dog bought {n} cars.;{size}\n" for size in ("big", "small") for n in range(20)]
    data = write(tmp_path, "a.csv", "Sentence;Size\n" + "".join(lines))
    [gain] = demo.evaluate_augmentation(data, label="size", fractions=[0.5], graph_only=True)
    assert (gain.rows, gain.paraphrases, gain.plain, gain.verdict) == (14, 14, 1, "no clear effect")
    with pytest.raises(KgcompError, match="no column 'label'"):
        demo.evaluate_augmentation(data)


def test_substitution_counts_an_item_with_no_answer_as_a_miss(demo, parser, tmp_path):
    items = [("They bought a car.", 5, "purchase"), ("They bought a car.", 14, "boat"), ("The zorblet fell.", 4, "x")]
    lines = [{"context": text, "offset": at, "substitutes": [{"substitute": word}]} for text, at, word in items]
    found = demo.evaluate_substitution(write(tmp_path, "a.jsonl", "\n".join(map(json.dumps, lines))))
    assert [m.subset for m in found] == ["default"] * 3 + ["graph-only"] * 3
    assert [m.value for m in found] == pytest.approx([1 / 3, 1 / 2, 2 / 3] * 2)


def test_paraphrases_are_judged_beside_sem_and_another_system(demo, tmp_path):
    other = write(tmp_path, "other.jsonl", json.dumps({"source": "I love this film.", "text": "I hate this film."}))
    found = demo.evaluate_paraphrase(SAMPLE, limit=20, against=[other], entailment=False)
    value = {(m.subset, m.measure): m.value for m in found}
    assert (value["other.jsonl", "sentiment flipped"], value["other.jsonl", "share of words changed"]) == (1, 0.25)
    assert value["kgcomp", "sentiment flipped"] < 0.3 and 0.9 < value["kgcomp", "BERTScore"] < 1
    assert value["Sem", "share of words changed"] == pytest.approx(value["kgcomp", "share of words changed"], abs=0.03)
    assert 0.3 < value["kgcomp", "Self-BLEU"] < 0.9


@pytest.mark.slow
def test_entailment_must_hold_both_ways():
    texts = ("A man bought a big car.", "A man purchased a large car.", "A man bought something.")
    assert judges.entail_each_other([texts[:2], texts[::2]], Progress()) == [True, False]
