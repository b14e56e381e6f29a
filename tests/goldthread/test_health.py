from goldthread import health


def test_healthy_only_while_a_worker_reports(client, db):
    health.broker_client().flushdb()
    without_worker = client.get("/healthz")
    health.record_heartbeat()
    assert without_worker.status_code == 503
    assert without_worker.json() == {"database": True, "broker": True, "worker": False}
    assert client.get("/healthz").status_code == 200
