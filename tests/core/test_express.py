import asyncio
import random

import pytest
from virtual_theater.rehearsal.server.http.express import Express
from websockets.asyncio.server import serve
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

pytestmark = pytest.mark.once

# The binary one holds what looks like a frame, which must not be taken for one wherever the stream is cut.
MESSAGES = [
    "",
    "walk",
    "walk on",
    "declined",
    "é",
    "x" * 125,
    "x" * 126,
    "x" * 513,
    b"\x81\x80\0\0\0\0" * 3,
    "y" * 70_000,
]


def test_messages_keep_their_order_however_the_stream_is_cut():
    chance, heard, taken = random.Random(1), [], []
    sent = chance.choices(MESSAGES, [3, 9, 9, 2, 1, 1, 2, 1, 2, 0.1], k=600)

    def take(text):
        if text != "declined":
            heard.append(text)
            taken.append(text)
        return text != "declined"

    async def attend(connection):
        connection.takes = take
        async for message in connection:
            for _ in range(chance.randrange(6)):  # as a handler that waits for its quota
                await asyncio.sleep(0)
            heard.append(message)

    async def perform():
        async with serve(attend, "127.0.0.1", 0, create_connection=Express, close_timeout=0) as server:
            port = server.sockets[0].getsockname()[1]
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            client = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}/"))
            client.send_request(client.connect())
            writer.writelines(client.data_to_send())
            client.receive_data(await reader.readuntil(b"\r\n\r\n"))
            for message in sent:
                if chance.random() < 0.1:
                    client.send_ping(b"")
                client.send_text(message.encode()) if isinstance(message, str) else client.send_binary(message)
                data = b"".join(client.data_to_send())
                if isinstance(message, bytes):
                    data = data[: -len(message) - 4] + bytes(4) + message  # a mask that changes nothing
                cut = chance.choice([0, 0, 0, 1, 2, 6, 12])
                for part in filter(None, (data[:cut], data[cut:])):
                    writer.write(part)
                    for _ in range(chance.choice([0, 3, 12])):
                        await asyncio.sleep(0)
            async with asyncio.timeout(30):
                while len(heard) < len(sent):
                    await asyncio.sleep(0.01)
            writer.close()

    asyncio.run(perform())
    assert heard == sent and len(taken) > 30 and max(map(len, taken)) == 126
