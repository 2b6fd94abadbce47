from types import SimpleNamespace

K = SimpleNamespace(
    reach=3.0,
    picks=6,
    ent=0.02,
    win=0.15,
    soft=2.0,
    stiff=1000.0,
    top=60,
    games=3000,
    avg=0.25,
    warm=0.5,
    look=3.0,
    anneal=0.0,
    dw=20,
    sw=0.5,
    ss=1.0,
    ridge=8,
    eta=1.8,
    kl=0.05,
    share=0.03,
    small=0.3,
)
