from concurrent.futures import ThreadPoolExecutor

from variants.stored_files import read, store


def test_a_file_that_is_stored_again_can_be_read_whole_meanwhile(settings, tmp_path):
    settings.MEDIA_ROOT, name, content = tmp_path, "images/ab/face.png", b"x" * 300_000
    store(name, content)
    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(lambda: [store(name, content) for _ in range(50)]) for _ in "ab"]
        while not all(writer.done() for writer in writers):
            assert len(read(name)) == len(content)
    assert [writer.exception() for writer in writers] == [None, None]
    assert [file.name for file in tmp_path.rglob("*.*")] == ["face.png"]
