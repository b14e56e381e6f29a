import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from coref.errors import GoldthreadError
from goldthread.home import Home


def test_processes_that_start_together_get_the_same_private_secret_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        [key] = set(pool.map(lambda _: Home(tmp_path).secret_key(), range(8)))
    [file] = tmp_path.iterdir()
    assert len(key) >= 50
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["long" * 40, 'José, 100% "sure"?'])
def test_a_folder_whose_path_cannot_hold_a_socket_gets_a_private_one_elsewhere(tmp_path, name):
    home = Home(tmp_path / name)
    home.make_sockets_folder()
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(home.broker_socket))
    assert home.sockets.stat().st_mode & 0o777 == 0o700
    home.broker_socket.unlink()
    home.sockets.rmdir()


def test_a_file_in_place_of_the_data_folder_is_named(tmp_path, monkeypatch):
    (tmp_path / "notes").touch()
    monkeypatch.setenv("GOLDTHREAD_HOME", str(tmp_path / "notes"))
    with pytest.raises(GoldthreadError, match=r"Cannot make the data folder .*notes"):
        Home.from_environment()
