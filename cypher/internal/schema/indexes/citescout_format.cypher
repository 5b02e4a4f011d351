CREATE CONSTRAINT citescout_format IF NOT EXISTS FOR (m:Citescout) REQUIRE m.format IS UNIQUE
