"""Standard input as a stream. pygls's own reader makes three trips to a thread for each message."""

import asyncio
import os
import threading

_CHUNK = 1 << 20


class InputStream(asyncio.StreamReader):
    """Create it on the event loop."""

    def __init__(self, descriptor: int) -> None:
        super().__init__()
        arguments = descriptor, asyncio.get_running_loop()
        threading.Thread(target=self._pump, args=arguments, name="input", daemon=True).start()

    async def readline(self) -> bytes:
        # A request's handler must see its document before the next message can change it.
        await asyncio.sleep(0)
        return await super().readline()

    def _pump(self, descriptor: int, loop: asyncio.AbstractEventLoop) -> None:
        try:
            while chunk := os.read(descriptor, _CHUNK):
                loop.call_soon_threadsafe(self.feed_data, chunk)
        finally:
            loop.call_soon_threadsafe(self.feed_eof)
