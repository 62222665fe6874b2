from montybox.cli import main

main()
