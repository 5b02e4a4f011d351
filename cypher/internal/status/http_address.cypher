SHOW SETTINGS 'server.http.enabled', 'server.http.advertised_address', 'server.https.advertised_address'
YIELD name, value
