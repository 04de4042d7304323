labrun_layer(remote JSON USES execute judge LIBRARIES httplib::httplib OpenSSL::Crypto)
