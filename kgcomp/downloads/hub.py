"""Load pretrained models from the Hugging Face hub or its cache, quietly."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from kgcomp.errors import DownloadError, one_line
from kgcomp.progress import Progress
from kgcomp.randomness import borrowed_generators


@contextmanager
def loading(model: str, progress: Progress) -> Iterator[None]:
    """Wrap the library call that loads `model`, so that a failure gives its cause and remedy."""
    with progress.task(f"Loading {model}"), borrowed_generators():
        from transformers.utils import logging as transformers_logging

        transformers_logging.disable_progress_bar()
        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
        try:
            yield
        except Exception as error:  # the hub's client, its HTTP library and the weight reader each raise their own
            raise DownloadError(
                f"Could not load the model {model}: {one_line(error)}\n"
                "Check your connection to huggingface.co and run the command again. "
                "If the download is damaged, first delete the model from the Hugging Face cache."
            ) from error
