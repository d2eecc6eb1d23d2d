if(NOT TARGET riposte_c OR NOT RIPOSTE_APPS)
  return()
endif()
set(binding ${PROJECT_SOURCE_DIR}/bindings/csharp)

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME CSharp.GeneratedCodeIsUpToDate
           COMMAND Python3::Interpreter -B ${binding}/generator/generate.py --check)
else()
  riposte_skip_suite(CSharp.GeneratedCodeIsUpToDate "there is no Python 3.9 or later")
endif()

find_program(RIPOSTE_DOTNET dotnet HINTS ${PROJECT_SOURCE_DIR}/.cache/dotnet-8/lib/dotnet)
if(RIPOSTE_DOTNET)
  # The SDK's own packs must do, since no package is ever fetched.
  file(REAL_PATH ${RIPOSTE_DOTNET} dotnet)
  cmake_path(GET dotnet PARENT_PATH sdk)
  file(GLOB net8 ${sdk}/packs/Microsoft.NETCore.App.Ref/8.*)
endif()
if(NOT net8 OR NOT EXISTS ${sdk}/packs/NETStandard.Library.Ref/2.1.0)
  unset(RIPOSTE_DOTNET CACHE)
  riposte_skip_suite(CSharp "there is no .NET 8 SDK; scripts/install-dotnet gets one")
  return()
endif()
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  riposte_skip_suite(CSharp ".NET cannot load a library that is built with a sanitizer")
  return()
endif()

set(out ${CMAKE_CURRENT_BINARY_DIR})
function(riposte_dotnet_test name fixture)
  add_test(NAME CSharp.${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND ${ARGN})
  set(environment LD_LIBRARY_PATH=$<TARGET_FILE_DIR:riposte_c> DOTNET_CLI_HOME=${out}/home
      DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
      DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1)
  set_tests_properties(CSharp.${name} PROPERTIES FIXTURES_${fixture} csharp
                       ENVIRONMENT "${environment}")
endfunction()

riposte_dotnet_test(BuildsWithNoWarning SETUP ${dotnet} build tests/csharp --configuration Release
                    --artifacts-path ${out} --disable-build-servers -maxCpuCount:1)
# Not from the root: it would search every build folder, and follow Wine's link to the whole disk.
foreach(folder bindings examples tests)
  riposte_dotnet_test(IsFormatted.${folder} REQUIRED ${dotnet} format whitespace ${folder}/csharp
                      --folder --verify-no-changes)
endforeach()

set(tests ${dotnet} ${out}/bin/Tests/release/Tests.dll)
foreach(name AStepAllocatesNothing ANetworkStepAllocatesNothing AHitHasItsFields LentPosesHit
        RefusalsAreExceptions HandlesEndInAnyOrder CallbacksReachTheGame IsFitForAheadOfTimeBuilds)
  riposte_dotnet_test(${name} REQUIRED ${tests} ${name})
endforeach()
riposte_dotnet_test(LayoutsAreTheHeaders REQUIRED sh -c
  "\"$0\" \"$1\" Layouts > \"$3\" && \"$2\" -fsyntax-only -Iinclude \"$3\""
  ${tests} ${CMAKE_CXX_COMPILER} ${out}/layouts.cpp)

foreach(name detection engine-in-charge whole-fight multiplayer)
  riposte_dotnet_test(ExamplePrintsTheSameAsCpp.${name} REQUIRED ${CMAKE_COMMAND}
    -DREFERENCE=$<TARGET_FILE:riposte-example-${name}>
    -DPROGRAM=${dotnet}$<SEMICOLON>${out}/bin/Examples/release/Examples.dll$<SEMICOLON>${name}
    -P ${PROJECT_SOURCE_DIR}/tests/support/same_output.cmake)
endforeach()
