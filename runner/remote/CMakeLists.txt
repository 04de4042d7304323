labrun_layer(remote USES execute judge LIBRARIES httplib::httplib OpenSSL::Crypto)
