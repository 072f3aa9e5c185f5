"""Neo4j Browser is a set of static files that speaks Bolt from the page, so one small server suits any database.

What it serves holds nothing of the store, and no password.
"""

import shutil
import sys
import zipfile
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil
from filelock import FileLock

from kgcomp.errors import DownloadError, ServerError
from kgcomp.progress import Progress
from kgcomp.server.process import BackgroundProcess


class BrowserServer:
    def __init__(self, home: Path, progress: Progress) -> None:
        self._folder, self._progress = home / "browser", progress
        self._site = self._folder / "site"
        self._process = BackgroundProcess("Browser's web server", self._folder, {"http.server", str(self._site)})

    def start(self, uri: str, database: str | None, username: str | None) -> str:
        """The address of a page whose login form is filled in but for the password."""
        with self._progress.holding(FileLock(self._folder / "server.lock"), "another command to start Browser"):
            self._write_site(uri)
            if not self._process.wait_until_listening(self._process.find() or self._spawn()):
                raise ServerError(f"Browser's web server would not start.\nSee {self._process.log}, and try again.")
        parts = urlsplit(uri)
        login = f"{parts.scheme}://{username}@{parts.netloc}" if username and username.isalnum() else uri
        query = urlencode({"connectURL": login} | ({"db": database} if database else {}), safe=":/@")
        return (
            f"http://localhost:{self._process.port}/?{query}"  # Browser plays guides from localhost by that name only
        )

    def stop(self) -> None:
        if self._folder.is_dir() and (process := self._process.find()):
            self._process.stop(process)

    def _spawn(self) -> psutil.Process:
        options = [str(self._process.choose_port()), "--bind", "127.0.0.1", "--directory", str(self._site)]
        return self._process.spawn([sys.executable, "-I", "-m", "http.server", *options])

    def _write_site(self, uri: str) -> None:
        from kgcomp.browser import content
        from kgcomp.downloads import maven

        try:
            [jar] = maven.fetch("Browser", self._progress)
        except DownloadError as error:
            raise DownloadError(
                f"{error}\nOr connect another Neo4j Browser, such as Neo4j Desktop's, to {uri}; "
                "`kgcomp db start` shows the login, and `kgcomp browser --export FOLDER` writes our style and queries."
            ) from error
        with zipfile.ZipFile(jar) as archive:
            page = archive.read("browser/index.html").decode()
            if not (unpacked := self._site / jar.stem).exists():
                shutil.rmtree(self._site, ignore_errors=True)
                wanted = [n for n in archive.namelist() if n.startswith("browser/") and "/preview/" not in n]
                archive.extractall(self._folder, wanted)
                (self._folder / "browser").rename(self._site)
                unpacked.touch()
        (self._site / "index.html").write_text(page.replace("<head>", "<head>" + content.page_head()), encoding="utf-8")
        (self._site / "tour.html").write_text(content.tour(), encoding="utf-8")
