from types import SimpleNamespace

K = SimpleNamespace(
    reach=2.5,
    ent=0.02,
    win=0.2,
    soft=1.5,
    stiff=1000.0,
    top=80,
    games=4000,
    avg=0.15,
    warm=0.5,
    look=3.0,
    anneal=0.0,
    dw=20,
    sw=0.5,
    ss=1.0,
    ridge=20,
    eta=2.0,
    kl=0.05,
    share=0.03,
    small=0.3,
)
