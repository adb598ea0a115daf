"""From sheets to label files, and from those to a lexicon, a vocabulary and a judge."""

import json
import random
import re
import shutil

import torch
from safetensors.torch import save_file

from javagist.features import declaration_tree
from javagist.model.store import DEFAULT_MODEL, load_model
from javagist.summary.brief import Brief
from javagist.summary.candidates import Candidate, Gist
from javagist.summary.judge_features import Proposals, features
from javagist.summary.shortlist import Evidence
from javagist_training.corpus.shards import Row, rows_at
from javagist_training.labels.gists import read_gists
from javagist_training.labels.lexicon import count_lexicon
from javagist_training.labels.ratings import read_ratings
from javagist_training.loop.judging import Lesson, fit_judge
from javagist_training.loop.widening import widened
from tests.support import ROOT, member

NOUNS = [
    "user",
    "file",
    "order",
    "item",
    "page",
    "card",
    "note",
    "ticket",
    "basket",
    "report",
    "token",
    "image",
]


def labelled(code, gist):
    return Row("p", "A.java", 1, "A", "f", "method", gist, code, declaration_tree(member(code)))


def test_a_round_of_gists(corpus, run, tmp_path):
    run("label", "sheets", corpus, "--out", tmp_path, "--methods", 5, "--among", 20)
    lines = (tmp_path / "sheet-1.txt").read_text().splitlines()
    names = [re.match(r"(?:Store: void|Store: int|class) (\w+)", line)[1] for line in lines]
    assert len(names) == 5
    (tmp_path / "gists-1.txt").write_text(f"1 -\r\n2 Says {names[1]}.\r\n5  Says {names[4]}.\r\n")
    assert "2 gists" in run("label", "collect", tmp_path, "--into", tmp_path / "g.gz").stdout
    gists = read_gists(tmp_path / "g.gz")
    assert {row.place: f"Says {row.name}." for row in rows_at(corpus, gists, "train")} == gists
    (tmp_path / "gists-1.txt").write_text("6 Says too much.")
    assert "has no line 6" in run("label", "collect", tmp_path, "--into", tmp_path / "g.gz").stderr


def test_the_lexicon_counts_what_gists_add_and_leave_out():
    rows = [labelled(f"int get{noun.title()}();", f"Returns the {noun}.") for noun in NOUNS] * 20
    rows += [labelled("void sendMsg();", "Sends the message.")] * 8
    lexicon = count_lexicon(rows)
    assert (lexicon.openers, lexicon.associates["msg"]) == (["return"], ["message"])
    assert "the" in lexicon.free
    assert lexicon.dropped.keys() == {"get", "msg"}


def test_widening_keeps_the_known_words_and_starts_new_ones_near_their_like(tmp_path):
    model = load_model(ROOT / "tests/stored/model-1")
    listed = ["[PAD]", *model.vocabulary.words, "zebra"]
    table = torch.randn(len(listed), 64, generator=torch.Generator().manual_seed(0))
    table[-1] = table[listed.index("user")]
    (tmp_path / "vocab.txt").write_text("\n".join(listed))
    save_file({"embeddings.word_embeddings.weight": table}, tmp_path / "model.safetensors")
    wider = widened(model, [labelled("void loadZebra();", "Loads the zebra.")] * 2, tmp_path)

    def embedding(of, word):
        return of.network.words[of.vocabulary.embedding_id(word)]

    assert torch.equal(embedding(wider, "user"), embedding(model, "user"))
    assert torch.cosine_similarity(embedding(wider, "zebra"), embedding(model, "user"), 0) > 0.9
    assert wider.vocabulary.spelling("+ing")


def test_the_judge_learns_a_known_rule(summariser):
    """Dropping the name's noun is wrong, and a detail is useful four times in five."""
    rng = random.Random(0)

    def lesson(noun):
        brief = Brief.of(member(f"void load{noun.title()}();"))
        whole, cut = (
            Gist(words, words, (-0.5,) * 4)
            for words in (("load", "the", noun), ("load", "the", "data"))
        )
        found = [Candidate(cut), Candidate(whole), Candidate(whole, (",", "if", "any"), "guard")]
        proposals = Proposals(brief, Evidence(brief.tree), [whole, cut], found, {})
        return Lesson(("p", noun, 1), proposals, [0, 2, 3 if rng.random() < 0.8 else 1])

    lessons = [lesson(rng.choice(NOUNS)) for _ in range(600)]
    judge = fit_judge(lessons, summariser.shortlist.lexicon, summariser.network, 0)
    cut, whole, detailed = judge.chances(
        features([lesson("queue").proposals], summariser.shortlist.lexicon)
    )
    assert min(cut[0], whole[2]) > 0.9
    assert 0.65 < detailed[3] < 0.92


def test_rated_candidates_give_a_model_its_own_judge(corpus, run, javagist, tmp_path):
    model, ratings = shutil.copytree(DEFAULT_MODEL, tmp_path / "model"), tmp_path / "ratings.gz"
    run("rate", "sheets", corpus, "--out", tmp_path, "--candidates")
    labels = {label for label, _, _ in json.loads((tmp_path / "key.json").read_text())}
    (tmp_path / "ratings-1.txt").write_text("".join(f"{at[:-1]} {at[-1]}R\n" for at in labels))
    run("rate", "collect", tmp_path, "--into", ratings)
    assert sum(map(len, read_ratings(ratings).values())) == len(labels)
    assert f"{len(labels)} ratings" in run("judge", model, corpus, "--ratings", ratings).stdout
    (tmp_path / "A.java").write_text("class A { void loadUser() { g(); } }")
    listed = javagist("summarize", tmp_path / "A.java", "--model", model, "--format", "jsonl")
    assert json.loads(listed.stdout)["confidence"] < 0.6
