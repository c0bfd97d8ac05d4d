"""From links that work and links that do not, the nodes at fault."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping

Pair = tuple[str, str]
Links = Mapping[Pair, bool]


def at_fault(links: Links, windows: Collection[str]) -> set[str]:
    """Every failed link has at least one end in the result; both, where the evidence cannot tell them apart."""
    failed = [pair for pair, works in links.items() if not works]
    touched = {node for pair in failed for node in pair}
    core = healthy_core(links, windows)
    blamed = {node for island in _islands(links) if island != core and island & touched for node in island}

    # Within the core, a node that can only call, or only be called.
    sides: dict[tuple[str, int], list[bool]] = defaultdict(list)
    for pair, works in links.items():
        if blamed.isdisjoint(pair):
            for side, node in enumerate(pair):
                sides[node, side].append(works)
    blamed |= {node for (node, _), seen in sides.items() if len(seen) > 1 and not any(seen)}

    return blamed | {node for pair in failed if blamed.isdisjoint(pair) for node in pair}


def healthy_core(links: Links, windows: Collection[str], *, break_ties: bool = False) -> set[str]:
    """The largest group of nodes that reach each other; none where two are equally large.

    Linux nodes count first: where the two systems cannot talk, the Windows side is the one to look at.
    """

    def weight(island: set[str]) -> tuple[int, int]:
        return sum(node not in windows for node in island), len(island)

    islands = sorted(_islands(links), key=weight, reverse=True)
    if break_ties:
        islands = [island for island in islands if len(island) > 1][:1]
    if not islands or (len(islands) > 1 and weight(islands[0]) == weight(islands[1])):
        return set()
    return islands[0]


def _islands(links: Links) -> list[set[str]]:
    island_of = {node: {node} for pair in sorted(links) for node in pair}
    for (source, target), works in links.items():
        small, large = sorted((island_of[source], island_of[target]), key=len)
        if works and small is not large:
            large |= small
            island_of.update(dict.fromkeys(small, large))
    return list({id(island): island for island in island_of.values()}.values())
