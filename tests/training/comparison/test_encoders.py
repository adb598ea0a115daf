import random

import pytest
import torch

from javagist.model.tree import Tree
from javagist.model.vocabulary import END, START
from javagist_training.comparison.presets import PRESETS
from javagist_training.comparison.systems import SYSTEMS, ComparedNetwork
from javagist_training.comparison.tree_cells import BinaryTreeLSTM, ChildSumTreeLSTM
from javagist_training.comparison.views import VIEWS, Kind, binarised, bracketed, parsed
from tests.model.trees import LABELS, assert_matches, layout, random_tree
from tests.support import member

WIDTH = 8


def child_sum_terms(cell, hs):
    summed = sum(hs, torch.zeros(WIDTH).double())
    return [cell.u_f.weight @ h for h in hs], (cell.u_iou.weight @ summed).chunk(3)


def binary_terms(cell, hs):
    both = torch.cat([*hs, *torch.zeros(2 - len(hs), WIDTH).double()])
    left, right, *iou = (cell.u.weight @ both).chunk(5)
    return [left, right][: len(hs)], iou


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("kind", "terms", "widest"),
    [(ChildSumTreeLSTM, child_sum_terms, 4), (BinaryTreeLSTM, binary_terms, 2)],
)
def test_a_cell_matches_its_recursive_equations(kind, terms, widest, seed):
    torch.manual_seed(seed)
    cell, embeddings = kind(WIDTH).double(), torch.randn(LABELS, WIDTH).double()

    def plain(tree):
        x, states = embeddings[tree[0]], [plain(child) for child in tree[1]]
        w_f, w_i, w_o, w_u = cell.w(x).chunk(4)
        u_fs, (u_i, u_o, u_u) = terms(cell, [h for h, _ in states])
        c = (w_i + u_i).sigmoid() * (w_u + u_u).tanh()
        c = c + sum((w_f + u_f).sigmoid() * c_k for u_f, (_, c_k) in zip(u_fs, states, strict=True))
        return cell.norm(x + (w_o + u_o).sigmoid() * c.tanh()), c

    rng = random.Random(seed)
    assert_matches(cell, embeddings, [random_tree(rng, 4, widest) for _ in range(6)], plain)


def network(name):
    torch.manual_seed(0)
    return ComparedNetwork(SYSTEMS[name], PRESETS["toy"], labels=200, words=9).double().eval()


def batch(name, *codes):
    def numbered(tree):
        return sum(tree.label.encode()) % 200, list(map(numbered, tree.children))

    view = VIEWS[SYSTEMS[name].view]
    return layout([numbered(view(parsed(member(code), 100))) for code in codes])


def likelihoods(name, *codes):
    inputs, targets = torch.tensor([[[START, 4, 5]], [[4, 5, END]]]).expand(-1, len(codes), -1)
    return network(name)(batch(name, *codes), inputs, targets)


@pytest.mark.parametrize("name", SYSTEMS)
def test_only_child_sum_and_the_set_of_tokens_ignore_order(name):
    first, swapped = likelihoods(name, "void f() { a(); b(x); }", "void f() { b(x); a(); }")
    assert torch.equal(first, swapped) == (name in ("Child-sum", "CODE-NN"))


@pytest.mark.parametrize("name", SYSTEMS)
def test_padding_changes_nothing(name):
    short, long = "void f();", "int g(int x) { return h(x, x + 1); }"
    torch.testing.assert_close(likelihoods(name, short, long)[0], likelihoods(name, short)[0])


@pytest.mark.parametrize("name", SYSTEMS)
def test_each_written_word_is_the_likeliest_in_the_training_pass(name):
    ours, trees = network(name), batch(name, "void f() { a(); }")
    (said,) = ours.write(trees, max_words=4)
    inputs, allowed = torch.tensor([[START, *said][:4]]), [END, *range(3, 9)]
    scores = torch.cat([ours(trees, inputs, torch.full_like(inputs, word)) for word in allowed])
    assert [allowed[best] for best in scores.argmax(0)] == [*said, END][:4]


def test_the_views_of_a_method():
    method = parsed(member('static int sizeOf(int n) { /* no */ return n + "a".length(); }'), 100)
    assert " ".join(token.label for token in method.tokens) == (
        'static int sizeOf ( int n ) { return n + "a" . length ( ) ; }'
    )
    leaves = [node[:2] for node in method.tree.post_order() if not node.children]
    assert {("sizeOf", Kind.IDENTIFIER), ('"a"', Kind.STRING), ("+", Kind.SYNTAX)} <= set(leaves)
    binary = binarised(method.tree).post_order()
    assert max(len(node.children) for node in binary) == 2
    assert [node[:2] for node in binary if not node.children] == leaves
    pair = Tree("p", 0, (Tree("a", 1), Tree("b", 1)))
    assert " ".join(item.label for item in bracketed(pair)) == "( p ( a ) a ( b ) b ) p"


def test_a_large_tree_is_left_out():
    assert parsed(member("void f() {" + "a();" * 24 + "}"), 100) is None
    assert parsed(member("void f() {" + "a();" * 23 + "}"), 100)
