# `./run` drives this file; docs/install.md shows how to use it by hand. Sources are found by
# folder, so a new file needs no line here.
cmake_minimum_required(VERSION 3.21)
project(paizhuo VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Rules and bots for Dou Dizhu and Niu Niu")

option(PAIZHUO_PROGRAM "Build the program as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(PAIZHUO_INSTALL "Give rules to cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(PAIZHUO_LTO "Optimise the program across files" OFF)
set(PAIZHUO_SANITIZE "" CACHE STRING
    "Make a checking build, with warnings as errors and these sanitizers: address,undefined")

include(cmake/flags.cmake)
include(cmake/library.cmake)
if(PAIZHUO_PROGRAM)
  include(cmake/program.cmake)
  include(cmake/development.cmake)
endif()
if(PAIZHUO_INSTALL)
  include(cmake/install.cmake)
endif()
if(SKBUILD AND PROJECT_IS_TOP_LEVEL)
  include(cmake/python.cmake)
endif()
