from types import SimpleNamespace

K = SimpleNamespace(
    reach=3.0,
    picks=6,
    ent=0.04,
    win=0.15,
    soft=2.0,
    stiff=1000.0,
    top=60,
    games=4200,
    avg=0.25,
    warm=0.5,
    look=3.0,
    anneal=0.8,
    dw=20,
    sw=0.5,
    ss=1.0,
    ridge=8,
    eta=2.5,
    kl=0.1,
    share=0.04,
    small=0.3,
)
