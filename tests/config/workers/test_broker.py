from concurrent.futures import ThreadPoolExecutor
from queue import Empty

from kombu import Connection

from config.workers.broker import Transport


def connection(folder):
    return Connection("localhost", transport=Transport, transport_options={"folder": str(folder)})


def test_readers_beside_a_writer_take_each_message_once(tmp_path):
    def write():
        with connection(tmp_path) as broker, broker.SimpleQueue("work") as queue:
            for number in range(300):
                queue.put({"number": number, "bulk": "x" * 50_000})

    def read(writer):
        taken = []
        with connection(tmp_path) as broker, broker.SimpleQueue("work", no_ack=True) as queue:
            while not writer.done() or queue.qsize():
                try:
                    taken.append(queue.get_nowait().payload["number"])
                except Empty:
                    continue
        return taken

    with ThreadPoolExecutor() as pool:
        writer = pool.submit(write)
        readers = [pool.submit(read, writer) for _ in range(2)]
    assert sorted(number for reader in readers for number in reader.result()) == list(range(300))


def test_a_file_emptied_by_a_power_cut_is_passed_over(tmp_path):
    with connection(tmp_path) as broker, broker.SimpleQueue("work", no_ack=True) as queue:
        queue.put("whole")
        (tmp_path / "work" / "0-empty.message").touch()
        assert queue.get_nowait().payload == "whole"
