labrun_layer(serve JSON USES practice report LIBRARIES httplib::httplib)
labrun_embed(serve page)
install(FILES page/third_party/LICENSES.txt
        DESTINATION share/doc/labrun RENAME THIRD-PARTY-LICENSES.txt)
