option(RIPOSTE_STUDIO "Build Studio's page, which needs Node and npm" ON)
find_program(RIPOSTE_NODE NAMES node nodejs)
find_program(RIPOSTE_NPM npm)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(out ${CMAKE_CURRENT_BINARY_DIR})

if(RIPOSTE_STUDIO AND RIPOSTE_NODE AND RIPOSTE_NPM)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
  set(definition ${out}/page.cpp)
  add_custom_command(
    OUTPUT ${definition}
    COMMAND ${CMAKE_COMMAND} -DNPM=${RIPOSTE_NPM} -P install.cmake
    COMMAND ${RIPOSTE_NPM} run --silent build -- --logLevel warn --outDir ${out}/dist --emptyOutDir
    COMMAND ${RIPOSTE_NODE} embed.js ${out}/dist/index.html ${definition}
    DEPENDS ${sources} index.html embed.js package-lock.json tsconfig.json vite.config.js
    WORKING_DIRECTORY ${here}
    COMMENT "Building Studio's page"
    VERBATIM)
else()
  if(RIPOSTE_STUDIO)
    message(WARNING "Without Node and npm, `riposte studio` and `riposte run --html` have no page")
  endif()
  set(definition ${out}/no_page.cpp)
  file(CONFIGURE OUTPUT ${definition} CONTENT
       "#include \"studio/page.h\"\nstd::string_view riposte::studio::page() { return {}; }\n")
endif()

add_library(riposte_studio_page STATIC ${definition})
riposte_options(riposte_studio_page)
target_include_directories(riposte_studio_page PUBLIC ${PROJECT_SOURCE_DIR}/apps)
