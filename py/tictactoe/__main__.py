from tictactoe.command.main import main

raise SystemExit(main())
