if(TARGET riposte_import)
  find_package(Threads REQUIRED)
  riposte_test_program(riposte-test-import riposte_import Threads::Threads
                       ${RIPOSTE_DRACO_LIBRARY} ${RIPOSTE_MESHOPT_LIBRARY})
  target_include_directories(riposte-test-import SYSTEM PRIVATE ${RIPOSTE_DRACO_INCLUDE}
                             ${RIPOSTE_MESHOPT_INCLUDE})
endif()
