def test_the_demo_plays_reports_and_simulates_without_touching_the_archive(run, db, tmp_path):
    output = run("demo", "--out", tmp_path / "my demo").stdout
    assert "scripted" in output
    assert "600 rounds" in output
    assert "100,000,000 rounds" in output
    assert "A large simulation" in (tmp_path / "my demo" / "report.html").read_text("utf-8")
    assert (tmp_path / "my demo" / "simulation.png").read_bytes().startswith(b"\x89PNG")
    assert not db.parent.exists()
