from types import SimpleNamespace
K = SimpleNamespace(trace=0.8, vtrace=0.9, ent=0.02, win=0.1, stiff=2000.0, top=64, games=3000, batch=80, decay=0.0, lead=10.0, avg=0.15, warm=0.5, look=3.0, rivals=1, anneal=0.0,
 inter=1, soft=2.5, mix=0, d0=300, d1=80, d2=40, d3=20, dw=24, s1=0.7, sw=0.5, sn=0.5, ridge=20, eta=2.0, kl=0.05, picks=16, first=3, novel=0.15)
