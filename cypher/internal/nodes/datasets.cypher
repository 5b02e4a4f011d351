MATCH (d:Dataset) WHERE d.id IN $ids
RETURN d {.id, .name, .aliases, .description, .url, .doi, .license, .tasks, .languages, .modalities,
          .size, .other_ids} AS dataset
