import pytest
import torch

from javagist.model.batching import batch_trees
from javagist.model.network import Network, NetworkConfig
from javagist.model.problem import Choice, Problem
from javagist.model.search import search
from javagist.model.tree import Role, Tree
from javagist.model.vocabulary import END, SPECIAL_WORDS, START, Vocabulary

VOCABULARY = Vocabulary([*SPECIAL_WORDS, "get", "the", "a", "list", "<method>"], 7, 4, ["get"])
CPU = torch.device("cpu")


@pytest.fixture
def network():
    torch.manual_seed(0)
    return Network(NetworkConfig(len(VOCABULARY), 7, width=16, reader_units=2)).eval()


def encoded(*words):
    return VOCABULARY.encode(Tree("<method>", Role.NAME, tuple(Tree(w, Role.NAME) for w in words)))


def problem(*words):
    """It must open with "get" and copy the tree's last word, and may use each word once."""
    tree, own = encoded(*words)
    choices = [
        Choice(
            VOCABULARY.output_id(word, own),
            VOCABULARY.embedding_id(word),
            opens=word == "get",
            follows=True,
            closes=word != "the",
            family=number + 1,
            covers=word == words[-1],
            cost=0.0,
        )
        for number, word in enumerate(["get", "the", "list", words[-1]])
    ]
    return Problem(tree, choices, required=1)


def test_stepping_agrees_with_the_training_pass(network):
    tree, own = encoded("list", "zebra", "zebra")
    words = ["get", "zebra", "list"]
    inputs = [START, *map(VOCABULARY.embedding_id, words)]
    targets = [*(VOCABULARY.output_id(word, own) for word in words), END]
    batch = batch_trees([tree], CPU)
    whole = network(batch, torch.tensor([inputs]), torch.tensor([targets]))[0]
    memory, state = network.encode(batch), torch.zeros(4, 1, 16)
    for position, (given, target) in enumerate(zip(inputs, targets, strict=True)):
        probabilities, state = network.step(memory, torch.tensor([[given]]), state, len(own))
        assert probabilities.sum().item() == pytest.approx(1, abs=1e-5)
        torch.testing.assert_close(probabilities[0, 0, target].log(), whole[position])


def test_sentences_keep_the_constraints(network):
    (found,) = search(network, [problem("list", "zebra")])
    assert found
    for _, choices, _ in found:
        assert choices[0] == 0
        assert 3 in choices
        assert choices[-1] != 1
        assert len(set(choices)) == len(choices)


def test_impossible_constraints_give_no_sentence(network):
    assert search(network, [problem("zebra")._replace(required=3)]) == [[]]


def test_the_batch_does_not_change_a_result(network):
    problems = [problem("zebra"), problem("a", "list", "get", "yak"), problem("list", "emu")]
    for together, one in zip(search(network, problems), problems, strict=True):
        (alone,) = search(network, [one])
        assert [h.choices for h in together] == [h.choices for h in alone]
        assert [h.score for h in together] == pytest.approx([h.score for h in alone], abs=1e-4)
