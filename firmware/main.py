from montybox_fw.loop import run

run()
