"""Keys go before queued work, but cannot stop it."""

import asyncio

from fleettui.monitor.pacer import Pacer


async def test_work_gets_done_under_a_stream_of_input():
    pacer, done = Pacer(), []

    async def move_the_mouse():
        while True:
            pacer.input_priority.claim()
            await asyncio.sleep(0)

    moving = asyncio.create_task(move_the_mouse())
    await asyncio.sleep(0)
    async with asyncio.timeout(20):
        await pacer.each(range(1000), done.append)
    moving.cancel()
    assert done == list(range(1000))
