import asyncio

from tables.live.pubsub import Hints
from tables.live.rooms import Room
from tables.live.viewers import Viewer


def test_one_who_leaves_a_stalled_room_is_gone_even_if_the_wait_is_cancelled():
    class Stalled:
        async def run(self, work):
            await asyncio.Event().wait()

    async def leave():
        room, viewer = Room("CODE", Stalled(), Hints(print), print), Viewer(None, None)
        room._viewers.add(viewer)
        waiting = [asyncio.create_task(each) for each in (room.refresh(), room.leave(viewer))]
        await asyncio.sleep(0)
        for task in waiting:
            task.cancel()
        await asyncio.wait(waiting)
        return room.sockets

    assert asyncio.run(leave()) == 0
