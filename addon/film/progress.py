"""The film being rendered, as the panel sees it. Importing this costs nothing."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .job import FilmJob

job: "FilmJob | None" = None
outcome = ""
