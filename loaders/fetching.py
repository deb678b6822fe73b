"""Download open resources by name. Each is pinned to one commit and one checksum."""

import logging
from pathlib import Path

import msgspec

from kb.errors import NotFound, SourceError

_OMW = "https://raw.githubusercontent.com/omwn/omw-data/f75be19ec590da12a7a5665e361690b5badb7a25/wns"
_DSL = (
    "https://raw.githubusercontent.com/open-dsl-dict/wiktionary-dict/74c2c11f3398606ef334dd6d0d3ecb9555a44faf"
)


class Resource(msgspec.Struct, frozen=True):
    #: Also the name of the source that it becomes.
    name: str
    description: str
    license: str
    url: str
    sha256: str


RESOURCES = (
    Resource(
        "wn-data-fas",
        "Persian Wordnet by Montazery, from OMW: built automatically, with no glosses",
        "free to use, as its header states",
        f"{_OMW}/fas/wn-data-fas.tab",
        "4ed188b6bfb3a6e734b26ec0f412d8fd917de68355bc3495e99ebd018637478b",
    ),
    Resource(
        "wn-wikt-fas",
        "Persian lemmas from Wiktionary, linked to WordNet by Bond and Foster",
        "CC BY-SA 3.0",
        f"{_OMW}/wikt/wn-wikt-fas.tab",
        "2bb477e2a2a8a5ee5f748e820f22e3c6b0c80d60da1c8bce2cb0595dbaffa12c",
    ),
    Resource(
        "wn-cldr-fas",
        "Persian names of languages and places from Unicode CLDR, linked to WordNet by Bond and Foster",
        "the Unicode licence",
        f"{_OMW}/cldr/wn-cldr-fas.tab",
        "cc7875a09857d32630cec7a62f1089eecc3b243aee46ccf683fa85df04ad438f",
    ),
    Resource(
        "en-fa-enwiktionary",
        "English to Persian dictionary by Wiktionary's editors",
        "CC BY-SA 3.0",
        f"{_DSL}/src/en-fa-enwiktionary.txt",
        "617550b3dfd83921a30290e235a9a678a136ecf7c2bd7b4e08cbc871766a34c6",
    ),
)


def resource_named(name: str) -> Resource:
    for resource in RESOURCES:
        if resource.name == name:
            return resource
    raise NotFound(f"No resource is named {name!r}. Choose from: {', '.join(x.name for x in RESOURCES)}")


def download(resource: Resource, folder: Path, mirror: str | None = None) -> Path:
    """Save a resource in a folder, if its checksum is right. A mirror holds the files under their names."""
    import pooch

    pooch.get_logger().setLevel(logging.WARNING)
    filename = resource.url.rpartition("/")[2]
    url, target = f"{mirror.rstrip('/')}/{filename}" if mirror else resource.url, folder / filename
    try:
        if target.exists() and pooch.file_hash(target) != resource.sha256:
            raise FileExistsError(f"{target} exists and has other content")
        pooch.retrieve(url, resource.sha256, filename, folder, downloader=pooch.HTTPDownloader(timeout=30))
    except OSError as error:
        remedy = "Try --mirror, or download it yourself and give it to `vazheh build`."
        raise SourceError(f"{url} cannot be fetched: {error}. {remedy}") from None
    except ValueError:
        raise SourceError(f"{url} does not have the pinned checksum, so it was discarded") from None
    return target
