# No header that other layers use needs explain.
labrun_layer(execute USES compile course gpu runtime sim LIBRARIES labrun_explain)
