labrun_layer(classroom JSON USES class_db grading serve LIBRARIES httplib::httplib)
labrun_embed(classroom page)
