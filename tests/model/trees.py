"""Trees as (label, children), for checking an encoder against a plain recursive version."""

import torch

from javagist.model.batching import lay_out
from javagist.model.vocabulary import EncodedTree

LABELS = 5


def random_tree(rng, depth, widest=4):
    """With few labels, so that subtrees repeat."""
    count = rng.randint(1 if depth == 4 else 0, widest) if depth else 0
    label = rng.randrange(LABELS)
    return label, [random_tree(rng, rng.randrange(depth), widest) for _ in range(count)]


def post_order(tree):
    return [node for child in tree[1] for node in post_order(child)] + [tree]


def layout(trees):
    def flatten(tree):
        labels = [label for label, _ in post_order(tree)]
        arities = [len(children) for _, children in post_order(tree)]
        return EncodedTree(labels, [0] * len(labels), arities, labels)

    return lay_out(list(map(flatten, trees))).to(torch.device("cpu"))


def encode(encoder, embeddings, trees):
    batch = layout(trees)
    return batch, encoder(embeddings[batch.ids], batch).nodes


def assert_matches(encoder, embeddings, trees, plain):
    """`plain` maps a tree to its root's h and c."""
    batch, states = encode(encoder, embeddings, trees)
    for number, tree in enumerate(trees):
        below_root = batch.edge_children[batch.edges[number][batch.present[number]]]
        ours = states[torch.cat([below_root, batch.roots[number, None]])]
        torch.testing.assert_close(ours, torch.stack([plain(n)[0] for n in post_order(tree)]))
