if(TARGET riposte_load)
  riposte_test_program(riposte-test-fight riposte::load)
endif()

if(TARGET riposte_cli)
  set(demo ${PROJECT_SOURCE_DIR}/demo)
  add_test(NAME Demo.TheDuelGoesAsExpected COMMAND riposte_cli test ${demo}/duel.toml)
  add_test(NAME Recipes.TheShooterAndTheBossGoAsExpected
           COMMAND riposte_cli test ${demo}/recipes/shooter.toml ${demo}/recipes/boss.toml)

  # A target 3.5 m away draws a lunge of 6 + (16 - 6) × 3.5 / 5 m/s. Two cuts take its 40 health.
  add_test(NAME Example.WholeFightEndsInACombo
           COMMAND riposte-example-whole-fight ${demo}/duel.toml)
  set_tests_properties(Example.WholeFightEndsInACombo PROPERTIES PASS_REGULAR_EXPRESSION
      "^opener lunges at 13 m/s\nopener hits for 20\nsecond_cut hits for 20\nrival dies\n$")
endif()
