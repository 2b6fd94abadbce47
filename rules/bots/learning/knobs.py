import json
import os
from types import SimpleNamespace

K = SimpleNamespace(
    **{
        **dict(
            lr=0.1,
            slr=0.03,
            b1=0.8,
            b2=0.99,
            trace=0.8,
            vtrace=0.9,
            ent=0.02,
            win=0.3,
            stiff=300.0,
            top=64,
            games=3000,
            batch=20,
            epochs=1,
            eps=0.3,
            init=1.0,
            decay=0.002,
            sdecay=0.002,
            lead=10.0,
            avg=0.3,
            warm=0.5,
            look=3.0,
            rivals=1,
            anneal=0.0,
            clip=0.3,
        ),
        **json.loads(os.environ.get("K", "{}")),
    }
)
