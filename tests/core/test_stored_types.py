"""What is stored has its own types."""

from pydantic import TypeAdapter

from wloop.core.model.record import Record
from wloop.core.turns.record_schema import RecordSchema


def fields_of(schema):
    shapes = [schema, *schema["$defs"].values()]
    return {(shape["title"].removesuffix("Schema"), name) for shape in shapes for name in shape["properties"]}


def test_every_field_that_an_agent_can_send_has_its_place_in_the_stored_record():
    sent = fields_of(RecordSchema.model_json_schema(mode="serialization", by_alias=True))
    assert ("RaisedFinding", "title") in sent
    assert sent <= fields_of(TypeAdapter(Record).json_schema())
