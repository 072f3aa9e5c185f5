"""The library's front door. Heavy libraries are imported by the methods that need them."""

from importlib import resources

from kgcomp.corpus.treebank import read_treebank
from kgcomp.demo import SENTENCES_TRIED, TRIPLETS, WORDS, surest
from kgcomp.results import Demo
from kgcomp.store.asking import AskingMethods
from kgcomp.store.building import BuildingMethods
from kgcomp.store.evaluating import EvaluatingMethods
from kgcomp.store.handing import HandingMethods
from kgcomp.store.serving import ServingMethods


class Store(BuildingMethods, AskingMethods, EvaluatingMethods, HandingMethods, ServingMethods):
    """A kgcomp store. It connects, starting its own Neo4j if need be, on first use. Threads may share one.

    `home` defaults to `KGCOMP_HOME`. With `demo`, this is the demo's store inside that folder.
    With a `driver` of your own, it is the store in that driver's `database`.
    """

    def demo(self) -> Demo:
        """Build the bundled sample in the demo's own store, and try each kind of look-up on it."""
        with (
            Store(self._root, demo=True, progress=self._progress) as store,
            resources.as_file(resources.files("kgcomp.loaders") / "en_sample.conllu") as sample,
        ):
            status, trees = store.build(sample, lang="en", replace=True), list(read_treebank(sample))
            found = store.paraphrase(trees[:: len(trees) // SENTENCES_TRIED])
            similar = {word: list(store.similar(word, limit=5)) for word in WORDS}
            return Demo(status, similar, store.score_many(TRIPLETS), surest(found))
