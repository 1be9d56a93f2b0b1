"""Lists a kind page by page, leaving each object as raw JSON."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from http import HTTPStatus

import msgspec

from fleettui.kube.client import Client, decode
from fleettui.kube.errors import ApiError
from fleettui.kube.resources import Target
from fleettui.kube.timing import Backoff

PAGE_SIZE = 500
BUSY_RETRIES = 4


class ListMeta(msgspec.Struct, rename={"version": "resourceVersion", "token": "continue"}):
    """The metadata of a list: its resource version and continue token."""

    version: str | None = None
    token: str | None = None


class Page(msgspec.Struct):
    """One page of a list response."""

    # Both are required, so that some other JSON answer cannot pass for an empty list.
    metadata: ListMeta
    items: list[msgspec.Raw] | None


_PAGE = msgspec.json.Decoder(Page)


async def pages(
    client: Client,
    target: Target,
    size: int = PAGE_SIZE,
    prefetch: Callable[[], bool] = lambda: True,
) -> AsyncGenerator[Page]:
    """Yields the pages of one consistent list.

    While `prefetch` returns true, up to two more pages download as the caller works on one.
    """
    arrived: asyncio.Queue[Page | Exception] = asyncio.Queue(1)

    async def read() -> None:
        try:
            page = await _page(client, target, size, "")
            while token := page.metadata.token:
                await arrived.put(page)
                del page  # megabytes, and there may be dozens of lists
                if not prefetch():
                    await arrived.join()
                page = await _continue_page(client, target, size, token)
            await arrived.put(page)
        except Exception as error:
            await arrived.put(error)
        except asyncio.CancelledError:
            if more:  # not by the caller, who would wait for ever
                await arrived.put(ApiError("the list was interrupted"))
            raise

    reading, more = asyncio.create_task(read()), True
    try:
        while more:
            if isinstance(page := await arrived.get(), Exception):
                raise page
            more = bool(page.metadata.token)
            yield page
            del page
            arrived.task_done()
    finally:
        more = False
        reading.cancel()
        await asyncio.gather(reading, return_exceptions=True)


async def check_resource_version(client: Client, target: Target, version: str) -> None:
    """Raises an expired ApiError if the server has yet to reach this resource version."""
    # Asked for the version itself, a server waits 3 s for the cache of a quiet kind and refuses.
    newest = (await _page(client, target, 1, "")).metadata.version or ""
    if not f"{newest}{version}".isdecimal() or (len(newest), newest) < (len(version), version):
        raise ApiError("the server cannot confirm the version", HTTPStatus.GONE)


async def _page(client: Client, target: Target, size: int, token: str) -> Page:
    query = target.query(limit=str(size or ""), **{"continue": token})
    page: Page = decode(await client.get(target.path, query, target.accept("List")), _PAGE)
    return page


async def _continue_page(client: Client, target: Target, size: int, token: str) -> Page:
    """Gets a later page, and retries on 429, which is lighter than starting the list again."""
    backoff = Backoff(client.timing.first_backoff, client.timing.longest_backoff)
    for _ in range(BUSY_RETRIES):
        try:
            return await _page(client, target, size, token)
        except ApiError as error:
            if error.status != HTTPStatus.TOO_MANY_REQUESTS:
                raise
            await asyncio.sleep(backoff.delay(error.retry_after))
    return await _page(client, target, size, token)
