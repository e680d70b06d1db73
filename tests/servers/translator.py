"""A stand-in for a language model that translates, behind the chat completions protocol."""

import json
import re
from contextlib import contextmanager

from tests.servers.web import Reply, web_service


def answer_with(content):
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": "stop"}
    return Reply(body=json.dumps({"choices": [choice]}).encode())


def faithful(sentence, name):
    """The English with a mark before it, which passes the check."""
    english = sentence["english"]
    return re.sub(r"^\s*", r"\g<0>sv ", english if isinstance(english, str) else english["other"])


class Translator:
    """`translate` takes a sentence of the question and the name of one of its texts."""

    def __init__(self, service):
        self.service, self.translate = service, faithful
        self.settings = {"type": "model", "url": f"{service.url}/v1", "model": "stand-in", "token": "sk-7f3a9c2e41"}
        service.replies = [self.answer]

    @property
    def questions(self):
        return [json.loads(json.loads(each.body)["messages"][-1]["content"]) for each in self.service.requests]

    def answer(self, handler):
        sentences = self.questions[-1]["sentences"]
        texts = {name: self.translate(each, name) for each in sentences for name in each["give"]}
        answer_with(json.dumps(texts))(handler)


@contextmanager
def translating_model():
    with web_service() as service:
        yield Translator(service)
