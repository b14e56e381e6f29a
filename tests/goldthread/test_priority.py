JOB_SIDE = """
import os, psutil
from django.db import connection
from goldthread.services.priority import give_way
give_way()
connection.ensure_connection()
print(os.nice(0), psutil.Process(connection.connection.get_backend_pid()).nice())
"""


def test_background_work_and_its_database_process_give_way(server):
    lowered = server.run("shell", "--no-imports", "--command", JOB_SIDE).stdout.split()
    assert [int(niceness) >= 10 for niceness in lowered] == [True, True]
