labrun_layer(execute USES compile course gpu runtime sim)
