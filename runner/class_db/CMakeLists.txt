labrun_layer(class_db USES model LIBRARIES SQLite::SQLite3)
labrun_embed(class_db migrations)
