# The library as the wheel carries it: one plain file beside the Python code. See pyproject.toml.
add_library(paizhuo_python MODULE $<TARGET_OBJECTS:paizhuo_objects>)
target_link_libraries(paizhuo_python PRIVATE m)
set_target_properties(paizhuo_python PROPERTIES
                      OUTPUT_NAME paizhuo SUFFIX .so LIBRARY_OUTPUT_DIRECTORY python)
install(TARGETS paizhuo_python LIBRARY DESTINATION paizhuo)
