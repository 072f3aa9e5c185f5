"""Data sets that are not tables: plain text, CoNLL-U, and tokens with BIO tags."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, groupby
from typing import IO

from kgcomp.augment.dataset import Dataset, Done, Entry
from kgcomp.corpus.lines import numbered_lines
from kgcomp.corpus.sentence import Passage, Sentence
from kgcomp.corpus.treebank import read_treebank
from kgcomp.edits import apply_edits
from kgcomp.errors import InputError
from kgcomp.results import Edit

TAG = re.compile(r"O|[BIELSU][-_]\S+|[BI]")
_ENTITY = re.compile(r"(^|\|)(ner|ne|name|entity)=[BIELSU]-", re.IGNORECASE)
_COMMENT = re.compile(r"# ?[\w.]+ ?= ?|# id |-DOCSTART-")
_NOT_COPIED = re.compile(r"#\s*(sent_id|text|newdoc|newpar|parallel_id|source_row|source_sent_id)\b\s*(=|id|$)")


class Lines(Dataset):
    def entries(self) -> Iterator[Entry]:
        return (Entry(f"{self.path}:{number}", line) for number, line in numbered_lines(self.path))

    def write(self, file: IO[bytes], done: Done) -> None:
        line_end = self.start_like_input(file)
        for entry, variants in done:
            file.writelines((apply_edits(str(entry.text), edits) + line_end).encode() for edits in [[], *variants])


class Treebank(Dataset):
    """Words that MISC puts in a named entity are never changed."""

    def entries(self) -> Iterator[Entry]:
        for number, tree in enumerate(read_treebank(self.path), 1):
            tagged = [word for word, misc in enumerate(tree.misc) if "-" in misc and _ENTITY.search(misc)]
            spans = Passage.of(tree).sentences[0].spans if tagged else []
            yield Entry(f"{self.path}, sentence {number}", tree, tuple(filter(None, (spans[w] for w in tagged))), tree)

    def write(self, file: IO[bytes], done: Done) -> None:
        for row, (entry, variants) in enumerate(done):
            copies = (_edited(entry.kept, edits, row, number) for number, edits in enumerate(variants, 1))
            file.writelines(tree.to_conllu().encode() for tree in (entry.kept, *copies))


class Tagged(Dataset):
    """A token to a line and an empty line after each sentence. Tokens inside an entity are never changed."""

    def entries(self) -> Iterator[Entry]:
        for has_text, group in groupby(numbered_lines(self.path), lambda line: bool(line[1].strip())):
            if has_text:
                numbers, lines = zip(*group, strict=True)
                tokens = self._tokens(numbers, lines)
                starts = list(accumulate((len(token[0]) + 1 for _, token, _ in tokens), initial=0))
                placed = [(start, line, token) for start, (line, token, _) in zip(starts, tokens, strict=False)]
                inside = [(at, at + len(token[0])) for at, (_, token, tag) in zip(starts, tokens, strict=False) if tag]
                text = " ".join(token[0] for _, token, _ in tokens)
                yield Entry(f"{self.path}:{numbers[0]}", text, tuple(inside), (lines, placed))

    def write(self, file: IO[bytes], done: Done) -> None:
        line_end = self.start_like_input(file)
        for row, (entry, variants) in enumerate(done):
            lines, placed = entry.kept
            file.write(line_end.join([*lines, "", ""]).encode())
            for edits in variants:
                # Few readers of this format allow comments, so there is one only where the input has them.
                copy = [f"# source_row = {row}"] * any(line[0] == "#" and _COMMENT.match(line) for line in lines)
                for start, line, token in placed:
                    own = [e for e in edits if start <= e.start < start + len(token[0])]
                    shifted = [
                        replace(e, start=e.start - start + token.start(), end=e.end - start + token.start())
                        for e in own
                    ]
                    copy.append(apply_edits(lines[line], shifted))
                file.write(line_end.join([*copy, "", ""]).encode())

    def _tokens(self, numbers: tuple[int, ...], lines: tuple[str, ...]) -> list[tuple[int, re.Match[str], bool]]:
        """Each token's line in the sentence, its cell, and whether it is in an entity."""
        rows = [
            (at, list(re.finditer(r"[^\t]+" if "\t" in line else r"[^ ]+", line.rstrip())))
            for at, line in enumerate(lines)
            if not _COMMENT.match(line)
        ]
        is_numbered = all(len(cells) > 2 and cells[0][0].isdigit() for _, cells in rows)
        tokens = []
        for at, cells in rows:
            tags = [cell[0].strip() for cell in cells[1:] if TAG.fullmatch(cell[0].strip())]
            if not tags:
                raise InputError(
                    f"{self.path}:{numbers[at]}: expected a token and a tag such as O or B-PER.\n"
                    "Write one token to a line, and an empty line after each sentence."
                )
            tokens.append((at, cells[is_numbered], tags[-1] != "O"))
        return tokens


def _edited(tree: Sentence, edits: list[Edit], row: int, number: int) -> Sentence:
    """The same tree with other words in it, under an id of its own."""
    words = {span[0]: word for word, span in enumerate(Passage.of(tree).sentences[0].spans) if span}
    forms, lemmas = list(tree.forms), list(tree.lemmas)
    for edit in edits:
        word = words[edit.start]
        forms[word] = edit.new
        if lemmas[word] != "_":
            lemmas[word] = edit.lemma.capitalize() if lemmas[word].istitle() and edit.new.istitle() else edit.lemma
    named = (re.fullmatch(r"#\s*sent_id\s*=\s*(.+)", comment) for comment in tree.comments)
    source = next((match[1] for match in named if match), None)
    comments = [f"# sent_id = {source}-p{number}", f"# source_sent_id = {source}"] if source else []
    comments += [f"# source_row = {row}", f"# text = {apply_edits(tree.text, edits)}"]
    comments += [comment for comment in tree.comments if not _NOT_COPIED.match(comment)]
    return replace(tree, forms=forms, lemmas=lemmas, comments=comments)
